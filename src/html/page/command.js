// The command that draws a view as a still picture: the one that made the page, and then each step
// that the reader took. src/transform/steps.c takes them.

/** A longer stack, in characters, goes by its ranks. */
const LONGEST_STACK = 160;
/** What a picture's height leaves for its rows, in px. */
const TALLEST_CHART = 30000;

/** @param {string} word */
function shellQuoted(word) {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** @param {string[]} words */
function commandLine(words) {
  return ["flamefold", ...words].map(shellQuoted).join(" ");
}

/**
 * The step that leads to a place from the top of its tree: by names, if those are short and plain.
 * @param {Profile} profile
 * @param {Place} place
 */
function zoomStep(profile, { tree, branch, bunch }) {
  const stack = bunch ? null : plainStackOf(profile, tree, branch);
  if (stack && stack.length <= LONGEST_STACK) return `zoom=${stack}`;
  return `ranks=${ranksOf(profile, { tree, branch, bunch })}`;
}

/**
 * The steps from the profile to its tree, and on to the zoom.
 * @param {View} view
 * @param {Place} zoom
 */
function treeSteps({ profile, subject }, zoom) {
  const { tree, branch, bunch } = zoom;
  const steps = [];
  if (subject >= 0) steps.push(`${tree.kind}=${folded(profile.frames[subject].handle)}`);
  if (tree.kind === "reversed") steps.push("callers");
  if (bunch || branch !== topOf(tree)) steps.push(zoomStep(profile, zoom));
  return steps.flatMap((step) => ["--then", step]);
}

/**
 * `words` with another value for an option, or with the option added.
 * @param {string[]} words
 * @param {string} option
 * @param {string} value
 */
function withOption(words, option, value) {
  const others = words.filter((word, place) => word !== option && words[place - 1] !== option);
  return [...others, option, value];
}

/**
 * The options that read only the range. A sample counts only if its start is read.
 * @param {TimeView} view
 * @param {string[]} reading
 */
function readingOfRange(view, reading) {
  const { recording, range } = view;
  if (!view.isZoomed()) return reading;
  if (!recording.hasClock) return [...reading, "--then", `part=${range.from}-${range.to}`];
  const starts = recording.lanes.map(({ starts, nodes }) => {
    const slice = sliceAt(starts, range.from);
    return recording.isSampled && nodes[slice] ? starts[slice] : range.from;
  });
  const from = starts.reduce((a, b) => Math.min(a, b));
  let words = reading;
  if (from > recording.start) words = withOption(words, "--from", spellTime(recording, from));
  if (range.to < recording.end) words = withOption(words, "--to", spellTime(recording, range.to));
  return words;
}

/**
 * flamefold refuses to highlight what is not in the picture.
 * @param {View} view
 * @param {Place[]} zooms  what the picture shows
 */
function highlightWords(view, zooms) {
  const parts = (view.matching?.parts ?? []).filter(({ matches }) => view.shows(matches, zooms));
  return parts.flatMap(({ words }) => words);
}

/**
 * Unless told to draw every row, a still picture folds some that the page shows.
 * @param {Settings} settings
 * @param {number} rows
 */
function looksOf({ command: { looks }, rowHeight }, rows) {
  return rows * rowHeight > TALLEST_CHART ? looks : [...looks, "--max-depth", "0"];
}

/**
 * @param {View} view
 * @param {number} rows  that the chart has
 */
function commandOf(view, rows) {
  const { profile, metric, zooms, state } = view;
  const { inputs, reading: given } = profile.settings.command;
  const reading = view instanceof TimeView ? readingOfRange(view, given) : given;
  const folding = state.libraries ? ["--then", "fold-libraries"] : [];
  const source = [...inputs, ...reading, "--metric", metric.packed.name, ...folding];
  const looks = looksOf(profile.settings, rows);

  if (zooms.length === 2 && !metric.diff) {
    const subject = ["--function", folded(profile.frames[view.subject].handle)];
    const rest = [...looks, ...highlightWords(view, zooms), "-o", "view.png"];
    return commandLine(["callers", ...source, ...subject, ...rest]);
  }
  // No one picture of a diff has both callers and callees.
  const lines = zooms.map((zoom) =>
    commandLine([
      ...(metric.diff ? ["diff"] : []),
      ...source,
      ...(view instanceof TimeView ? ["--order", "time"] : treeSteps(view, zoom)),
      ...looks,
      ...(view.growsUpwards(zoom.tree) ? [] : ["--icicle"]),
      ...highlightWords(view, [zoom]),
      ...["-o", `${zooms.length === 2 ? zoom.tree.kind : "view"}.png`],
    ]),
  );
  return lines.join(" && ");
}
