// What a box looks like, and what its tooltip says.

/**
 * @typedef {object} Theme
 * @property {boolean} dark
 * @property {string} background
 * @property {string} ink
 * @property {string} quiet
 * @property {string} warning
 * @property {string} neutral  of boxes that are no function
 * @property {string} grey  of boxes that recede
 * @property {string} family
 * @property {number} fontSize
 * @property {number} rowHeight
 */

/**
 * @typedef {object} Look
 * @property {string} fill
 * @property {string} ink
 * @property {string[]} names  the longest first
 * @property {string} figure
 * @property {boolean} [standsIn]  it is no frame, and has two names that are never cut
 * @property {boolean} [bold]
 * @property {boolean} [underlined]
 * @property {boolean} [outlined]
 */

/**
 * @param {Profile} profile
 * @param {Theme} theme
 * @param {number} id
 */
function swatchOf({ swatches }, theme, id) {
  const [fill, ink] = swatches[id].slice(theme.dark ? 2 : 0);
  return { fill, ink };
}

/**
 * @param {Diff} diff
 * @param {Branch} branch
 */
function showMarkedChange(diff, branch) {
  return `${presenceOf(branch)} ${showDifference(diff, branch.before, branch.after)}`.trim();
}

/** @param {Bunch} bunch */
function bunchName({ from, to }) {
  return showCount(to - from, "thin frame");
}

/**
 * A bunch that hides a match is outlined.
 * @param {View} view
 * @param {Theme} theme
 * @param {Place} place
 * @param {Bunch} bunch
 * @returns {Look}
 */
function lookOfBunch({ matching }, theme, place, bunch) {
  const scent = matching && place.tree.scentOf(matching.matches);
  return {
    fill: theme.neutral,
    ink: theme.ink,
    names: [bunchName(bunch), `${grouped(bunch.to - bunch.from, 0)} thin`],
    figure: "",
    standsIn: true,
    outlined: scent ? branchesOf(place).some((branch) => scent(branch) > 0) : false,
  };
}

/**
 * @param {View} view
 * @param {Theme} theme
 * @param {Place} place
 * @returns {{ fill: string, ink: string, figure: string }}
 */
function colourAndFigure({ profile, metric, matching }, theme, { tree, branch }) {
  const { diff, after } = metric;
  if (diff) {
    const shade = shadeOfBranch(diff, tree, branch);
    const figure = shade === 0 ? "" : showMarkedChange(diff, branch);
    return { ...swatchOf(profile, theme, diff.scale[STRONGEST_SHADE + shade]), figure };
  }
  const figure = showShare(shareOf(after, branch.after));
  if (branch.frame < 0) return { fill: theme.neutral, ink: theme.ink, figure };
  const colours = matching ? metric.vivid : metric.colours;
  return { ...swatchOf(profile, theme, colours[branch.frame]), figure };
}

/**
 * @param {View} view
 * @param {Theme} theme
 * @param {Place} place
 * @returns {Look}
 */
function lookOf(view, theme, place) {
  const { profile, metric, matching } = view;
  const { branch, bunch } = place;
  if (bunch) return lookOfBunch(view, theme, place, bunch);
  const plain = colourAndFigure(view, theme, place);
  if (branch.frame < 0) return { ...plain, names: Array(SPELT_BARE + 1).fill("all") };

  const frame = profile.frames[branch.frame];
  const look = { ...plain, names: frame.labels, underlined: presenceOf(branch) !== "" };
  if (!matching) {
    const lead = view.subject < 0 ? metric.packed.lead : profile.frames[view.subject].function;
    return { ...look, bold: frame.function === lead };
  }
  if (!matching.matches[branch.frame]) return { ...look, fill: theme.grey, ink: theme.ink };
  // In a diff a match that did not change is as grey as the rest.
  return { ...look, bold: true, outlined: metric.diff !== null };
}

/**
 * The lines of a tooltip.
 * @param {View} view
 * @param {Place} place
 */
function describePlace({ profile, metric }, { tree, branch, bunch }) {
  if (bunch) return [bunchName(bunch), "click to open"];
  const { after, diff } = metric;
  /** @type {(part: string, from: number, to: number, change?: string) => string} */
  const line = (part, from, to, change) =>
    diff
      ? `${part} ${showSides(diff, from, to)} (${change ?? showDifference(diff, from, to)})`
      : `${part} ${showAmount(after.unit, to)} (${showShare(shareOf(after, to))})`;
  const { full, source } = profile.frames[branch.frame] ?? { full: "all", source: "" };
  const lines = source ? [full, source] : [full];
  // What ends at a caller in a reversed tree is not that caller's own cost.
  if (!isReversed(tree) && !profile.settings.reversed) {
    const before = diff ? sumOver(branch.nodes, diff.before.self) : 0;
    lines.push(line("self", before, sumOver(branch.nodes, after.self)));
  }
  const change = diff ? showMarkedChange(diff, branch) : undefined;
  return [...lines, line("total", branch.before, branch.after, change)];
}

/**
 * What the view shows, where that is not simply the whole profile.
 * @param {View} view
 */
function describeView(view) {
  const { profile, metric, state, subject } = view;
  const [{ tree, branch, bunch }] = view.zooms;
  const sentences = [];
  if (subject >= 0) {
    const whose = view.zooms.length === 2 ? "callers, above, and the callees, below," : tree.kind;
    sentences.push(`The ${whose} of ${profile.frames[subject].labels[0]}.`);
  } else if (tree.kind === "reversed") {
    if (state.of) sentences.push(`${state.of} has no cost in ${metric.packed.name}.`);
    sentences.push("All self cost by function, with the callers below.");
  }
  if (view.isZoomed()) {
    const name = profile.frames[branch.frame]?.labels[0] ?? "all";
    sentences.push(`Zoomed in on ${bunch ? `${bunchName(bunch)} of ` : ""}${name}.`);
  }
  if (state.libraries) sentences.push("Libraries are folded into the calls that lead to them.");
  if (metric.diff)
    sentences.push("Width is the larger of before and after. Underlined: new or gone.");
  return sentences.join(" ");
}
