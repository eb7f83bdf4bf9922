// What a box looks like, and what is written on it.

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
 * @property {number} [opacity]  of the fill
 * @property {boolean} [underlined]
 * @property {boolean} [outlined]
 * @property {boolean} [hatched]
 */

/**
 * @typedef {object} Words  worked out only for a box that has room for some
 * @property {string[]} names  the longest first
 * @property {string} figure
 * @property {boolean} [standsIn]  it is no frame, and has two names that are never cut
 * @property {boolean} [bold]
 */

/** A stretch of short calls that fill this much of it has its full colour. */
const FULL_SHARE = 0.9;

/**
 * @param {Profile} profile
 * @param {Theme} theme
 * @param {number} id
 */
function swatchOf({ swatches }, theme, id) {
  const first = theme.dark ? 2 : 0;
  return { fill: swatches[id][first], ink: swatches[id][first + 1] };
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
 * @param {TimeView} view
 * @param {Lane} lane
 */
function laneTitle({ recording }, { title }) {
  return title || (recording.lanes.length > 1 ? "no thread" : "all");
}

/**
 * @param {View} view
 * @param {Theme} theme
 * @param {Place} place
 * @returns {Look}
 */
function coloursOf({ profile, metric, matching }, theme, { tree, branch }) {
  const { diff } = metric;
  const { frame } = branch;
  if (frame >= 0 && matching && !matching.matches[frame])
    return { fill: theme.grey, ink: theme.ink };
  if (diff)
    return swatchOf(
      profile,
      theme,
      diff.scale[STRONGEST_SHADE + shadeOfBranch(diff, tree, branch)],
    );
  if (frame < 0) return { fill: theme.neutral, ink: theme.ink };
  return swatchOf(profile, theme, (matching ? metric.vivid : metric.colours)[frame]);
}

/**
 * A bunch that hides a match is outlined. So is a match in a diff, where one that did not change is
 * as grey as the rest. A stretch of short calls is the paler, the less of it they fill.
 * @param {View} view
 * @param {Theme} theme
 * @param {Place} place
 * @returns {Look}
 */
function lookOf(view, theme, place) {
  const { profile, metric, matching } = view;
  const { branch, bunch, span } = place;
  if (bunch) {
    const outlined = matching !== null && view.shows(matching.matches, [place]);
    return { fill: theme.neutral, ink: theme.ink, outlined };
  }
  const { fill, ink } = coloursOf(view, theme, place);
  const share = span?.share ?? 1;
  return {
    fill,
    ink: share < FULL_SHARE ? theme.ink : ink,
    opacity: share < FULL_SHARE ? 0.3 + 0.4 * share : 1,
    underlined: branch.frame >= 0 && presenceOf(branch) !== "",
    outlined: metric.diff !== null && matching?.matches[branch.frame] === 1,
    hatched: branch.nodes.some((node) => profile.guesses[node]),
  };
}

/**
 * @param {View} view
 * @param {Place} place
 */
function figureOf(view, { tree, branch, span }) {
  const { diff, after } = view.metric;
  if (span && view instanceof TimeView) {
    const { start, end, share } = span;
    return share === null ? view.showLength(end - start) : `${showShare(share)} of the time`;
  }
  if (!diff) return showShare(shareOf(after, branch.after));
  if (shadeOfBranch(diff, tree, branch) === 0) return "";
  if (!diff.tests) return showMarkedChange(diff, branch);
  return `${presenceOf(branch)} ${showChange(after.unit, boxChange(diff, tree, branch))}`.trim();
}

/**
 * @param {View} view
 * @param {number} frame
 */
function isBold(view, frame) {
  const { profile, matching, subject } = view;
  if (matching) return matching.matches[frame] === 1;
  if (subject < 0) return findingAbout(view, frame) > 0;
  return profile.frames[frame].function === profile.frames[subject].function;
}

/**
 * @param {View} view
 * @param {Place} place
 * @returns {Words}
 */
function wordsOn(view, place) {
  const { branch, bunch, span } = place;
  if (bunch) {
    const names = [bunchName(bunch), `${grouped(bunch.to - bunch.from, 0)} thin`];
    return { names, figure: "", standsIn: true };
  }
  if (span && !span.node && view instanceof TimeView) {
    const title = `${view.isShut(span.lane) ? "▸" : "▾"} ${laneTitle(view, span.lane)}`;
    const names = [`${title} · ${showAmount(view.metric.after.unit, span.lane.weight)}`, title];
    return { names, figure: "", standsIn: true, bold: true };
  }
  const figure = figureOf(view, place);
  if (branch.frame < 0) return { names: Array(SPELT_BARE + 1).fill("all"), figure };
  return {
    names: view.profile.frames[branch.frame].labels,
    figure,
    bold: isBold(view, branch.frame),
  };
}
