// What a box looks like.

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
 * @property {boolean} [hatched]
 */

/** A stretch of short calls that fill this much of it has its full colour. */
const FULL_SHARE = 0.9;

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
 * @param {string} from  #rrggbb
 * @param {string} to
 * @param {number} part  of the way
 */
function mixColours(from, to, part) {
  const channels = [1, 3, 5].map((at) => {
    const [start, end] = [from, to].map((colour) => parseInt(colour.slice(at, at + 2), 16));
    return Math.round(start + part * (end - start))
      .toString(16)
      .padStart(2, "0");
  });
  return `#${channels.join("")}`;
}

/**
 * @param {Diff} diff
 * @param {Branch} branch
 */
function showMarkedChange(diff, branch) {
  return `${presenceOf(branch)} ${showDifference(diff, branch.before, branch.after)}`.trim();
}

/**
 * The number of the finding that is about a frame's function, or 0.
 * @param {View} view
 * @param {number} frame
 */
function findingAbout({ profile: { frames }, metric }, frame) {
  const isAbout = (/** @type {Finding} */ finding) =>
    finding.frame !== null && frames[finding.frame].function === frames[frame]?.function;
  return metric.packed.heading.findings.findIndex(isAbout) + 1;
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
function lookOfBranch(view, theme, place) {
  const { profile, metric, matching } = view;
  const { branch } = place;
  const plain = colourAndFigure(view, theme, place);
  if (branch.frame < 0) return { ...plain, names: Array(SPELT_BARE + 1).fill("all") };

  const frame = profile.frames[branch.frame];
  const hatched = branch.nodes.some((node) => profile.guesses[node]);
  const look = { ...plain, names: frame.labels, underlined: presenceOf(branch) !== "", hatched };
  if (!matching) {
    const isSubject = frame.function === profile.frames[view.subject]?.function;
    return { ...look, bold: view.subject < 0 ? findingAbout(view, branch.frame) > 0 : isSubject };
  }
  if (!matching.matches[branch.frame]) return { ...look, fill: theme.grey, ink: theme.ink };
  // In a diff a match that did not change is as grey as the rest.
  return { ...look, bold: true, outlined: metric.diff !== null };
}

/**
 * @param {TimeView} view
 * @param {Lane} lane
 */
function laneTitle({ recording }, { title }) {
  return title || (recording.lanes.length > 1 ? "no thread" : "all");
}

/**
 * A stretch of short calls is the paler, the less of it they fill.
 * @param {TimeView} view
 * @param {Theme} theme
 * @param {Place} place
 * @param {Span} span
 * @returns {Look}
 */
function lookOfSpan(view, theme, place, { lane, node, start, end, share }) {
  if (!node) {
    const title = `${view.isShut(lane) ? "▸" : "▾"} ${laneTitle(view, lane)}`;
    const names = [`${title} · ${showAmount(view.metric.after.unit, lane.weight)}`, title];
    return { fill: theme.neutral, ink: theme.ink, names, figure: "", standsIn: true, bold: true };
  }
  const look = lookOfBranch(view, theme, place);
  if (share === null) return { ...look, figure: view.showLength(end - start) };
  const figure = `${showShare(share)} of the time`;
  if (share >= FULL_SHARE) return { ...look, figure };
  const fill = mixColours(theme.background, look.fill, 0.3 + 0.4 * share);
  return { ...look, figure, fill, ink: theme.ink };
}

/**
 * @param {View} view
 * @param {Theme} theme
 * @param {Place} place
 * @returns {Look}
 */
function lookOf(view, theme, place) {
  if (place.bunch) return lookOfBunch(view, theme, place, place.bunch);
  if (place.span && view instanceof TimeView) return lookOfSpan(view, theme, place, place.span);
  return lookOfBranch(view, theme, place);
}
