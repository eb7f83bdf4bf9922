// The command that draws a view as a still picture. flamefold applies its views in one fixed order,
// so a view that the page adds may have to follow the page's own in a second command.

/**
 * @typedef {object} Additions  the view options that the reader's choices come to
 * @property {string[]} words
 * @property {boolean} inOrder  they work beside those that the page was made with
 */

/** @param {string} word */
function shellQuoted(word) {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** @param {string[]} words */
function commandLine(words) {
  return ["flamefold", ...words].map(shellQuoted).join(" ");
}

/**
 * Whether --focus, which is shorter, keeps the same as a --zoom to this branch.
 * @param {View} view
 * @param {Branch} branch
 */
function isOnlyCall({ profile, metric }, branch) {
  const { full } = profile.frames[branch.frame];
  const named = (/** @type {Frame} */ frame) =>
    [frame.full, frame.name, frame.module, ...frame.labels].includes(full);
  const calls = outermostNodes(profile, (frame) => named(profile.frames[frame]));
  return calls.every((node) => node === branch.nodes[0] || !metric.width[node]);
}

/**
 * A zoom within the --zoom that the page was made with, whose last step is the page's first.
 * @param {string} outer
 * @param {Tree} tree
 * @param {string[]} steps
 */
function nestedZoom(outer, tree, steps) {
  if (topOf(tree) !== tree.root) return [outer, ...steps.slice(1)].join(";");
  return [...outer.split(";").slice(0, -1), ...steps].join(";");
}

/**
 * @param {View} view
 * @returns {Additions}
 */
function additionsFor(view) {
  const { profile, subject } = view;
  const { canFocus, canReverse, canZoom, zoom } = profile.settings.recipe;
  const [{ tree, branch }] = view.zooms;
  const steps = branch === topOf(tree) ? [] : stepsTo(profile, tree, branch);
  const zoomTo = (/** @type {string[]} */ stack) =>
    steps.length ? ["--zoom", stack.join(";")] : [];

  if (subject >= 0) {
    const { full } = profile.frames[subject];
    const reverse = tree.kind === "callers" ? ["--reverse"] : [];
    const words = ["--focus", full, ...reverse, ...zoomTo([folded(full), ...steps])];
    return { words, inOrder: canFocus };
  }
  if (tree.kind === "reversed") {
    return { words: ["--reverse", ...zoomTo(steps)], inOrder: canReverse };
  }
  if (steps.length === 0) return { words: [], inOrder: true };
  if (canFocus && isOnlyCall(view, branch)) {
    return { words: ["--focus", profile.frames[branch.frame].full], inOrder: true };
  }
  const nested = zoom && canZoom ? [nestedZoom(zoom, tree, steps)] : steps;
  return { words: zoomTo(nested), inOrder: canZoom };
}

/**
 * flamefold refuses to highlight what is not in the picture.
 * @param {View} view
 * @param {Place[]} zooms  what the picture shows
 */
function highlightWords({ matching }, zooms) {
  const isShown = (/** @type {Choice} */ { matches }) =>
    zooms.some(({ tree, branch }) => tree.scentOf(matches)(branch) > 0);
  return (matching?.parts ?? []).filter(isShown).flatMap(({ words }) => words);
}

/**
 * @param {View} view
 * @returns {{ line: string, exact: boolean }} `exact` is false if it draws only something near
 */
function commandOf(view) {
  const { profile, metric, zooms } = view;
  const { inputs, reading, looks, zoom } = profile.settings.recipe;
  const metricWords = ["--metric", metric.packed.name];
  const source = [...inputs, ...reading, ...metricWords];
  const ownZoom = zoom ? ["--zoom", zoom] : [];
  const output = ["-o", "view.png"];

  if (zooms.length === 2 && !metric.diff) {
    const subject = ["--function", profile.frames[view.subject].handle];
    const rest = [...looks, ...highlightWords(view, zooms), ...output];
    return {
      line: commandLine(["callers", ...source, ...ownZoom, ...subject, ...rest]),
      exact: true,
    };
  }

  const [first] = zooms;
  const icicle = view.growsUpwards(first.tree) ? [] : ["--icicle"];
  const { words, inOrder } = additionsFor(view);
  const drawing = [...words, ...looks, ...icicle, ...highlightWords(view, [first]), ...output];
  const exact = zooms.length === 1 && !first.bunch;
  if (inOrder) {
    const verb = metric.diff ? ["diff"] : [];
    const kept = words.includes("--zoom") ? [] : ownZoom;
    return { line: commandLine([...verb, ...source, ...kept, ...drawing]), exact };
  }
  if (metric.diff) {
    return {
      line: commandLine(["diff", ...source, ...ownZoom, ...looks, ...output]),
      exact: false,
    };
  }
  const fold = commandLine(["fold", ...source, ...ownZoom, "--format", "pprof"]);
  return { line: `${fold} | ${commandLine([...metricWords, ...drawing])}`, exact };
}
