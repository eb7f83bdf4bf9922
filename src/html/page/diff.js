// What changed between two profiles, by the rules of src/compare/change.c and
// src/layout/flame/shading.c. The trees of callers and callees are made in the page, so shades are
// worked out here. The browser tests hold them against the still picture's.

const HAS_AFTER = 1;
const HAS_BEFORE = 2;
const STRONGEST_SHADE = 4;

/** A function's mark in the table, by the number that src/html/changes.c gives it. */
const MARKS = ["", "untested", "noise", "gone", "new"];

/**
 * @typedef {{ change: number, low: number, high: number, p: string, significant: boolean }} Effect
 * What the test of repeats says of a function's blame, with its 95% interval.
 *
 * @typedef {{ slowdown: number, effects: Record<number, Effect | undefined> }} TestResults
 * `effects` is by function, and `slowdown` is that of the machine.
 *
 * @typedef {TestResults & Record<"own" | "total" | "blamed", Float64Array>} Tests
 * By node, the change of the significant functions: in its self cost, in its total, and in all that
 * its frame is blamed for.
 *
 * @typedef {{ marks: number, blameBefore: number, blameAfter: number,
 *   tests?: TestResults & { own: number, blamed: number } }} PackedChanges
 */

/**
 * @typedef {object} Diff
 * @property {Side} before
 * @property {Side} after
 * @property {boolean} normalize  compare shares, not amounts
 * @property {boolean} reversed  the profile was so before it came into the page
 * @property {number[]} scale  the swatches from the strongest fall to the strongest growth
 * @property {Float64Array} marks  by frame
 * @property {Float64Array} blameBefore  by frame, its function's
 * @property {Float64Array} blameAfter
 * @property {?Tests} tests  if the sides are the means of repeats
 */

/**
 * @param {PackedChanges} packed
 * @param {Float64Array[]} arrays
 * @param {Uint32Array} parent
 */
function unpackChanges({ marks, blameBefore, blameAfter, tests }, arrays, parent) {
  /** @type {(pairs: Float64Array) => Float64Array} */
  const signed = (pairs) =>
    Float64Array.from(parent, (_, node) => pairs[2 * node] * (pairs[2 * node + 1] ? -1 : 1));
  return {
    marks: arrays[marks],
    blameBefore: arrays[blameBefore],
    blameAfter: arrays[blameAfter],
    tests: tests
      ? testsOf(tests, signed(arrays[tests.own]), signed(arrays[tests.blamed]), parent)
      : null,
  };
}

/**
 * @param {TestResults} results
 * @param {Float64Array} own
 * @param {Float64Array} blamed
 * @param {Uint32Array} parent
 * @returns {Tests}
 */
function testsOf({ slowdown, effects }, own, blamed, parent) {
  return { slowdown, effects, own, blamed, total: totalsOf(own, parent) };
}

/**
 * @param {Diff} diff
 * @param {number} from
 * @param {number} to
 */
function largerSide({ before, after, normalize, tests }, from, to) {
  if (normalize) return Math.max(shareOf(before, from), shareOf(after, to));
  return Math.max(from, tests ? Math.round(to / tests.slowdown) : to);
}

/**
 * @param {Diff} diff
 * @param {number} from
 * @param {number} to
 */
function changeOf({ before, after, normalize }, from, to) {
  const amount = normalize ? shareOf(after, to) - shareOf(before, from) : to - from;
  /** @type {(side: Side, weight: number) => number} */
  const variance = (side, weight) =>
    weight * side.unit.sampleWeight * (normalize ? shareOf(side, 1) ** 2 : 1);
  const deviation = Math.sqrt(variance(before, from) + variance(after, to));
  return { amount, noise: amount !== 0 && Math.abs(amount) < 3 * deviation };
}

/**
 * @param {Diff} diff
 * @param {number} from
 * @param {number} to
 */
function showDifference(diff, from, to) {
  const { amount } = changeOf(diff, from, to);
  return diff.normalize ? showPoints(amount) : showChange(diff.after.unit, amount);
}

/**
 * @param {Diff} diff
 * @param {Side} side
 * @param {number} weight
 */
function showSide(diff, side, weight) {
  return diff.normalize ? showShare(shareOf(side, weight)) : showWeight(side.unit, weight);
}

/**
 * @param {Diff} diff
 * @param {number} from
 * @param {number} to
 */
function showSides(diff, from, to) {
  return `${showSide(diff, diff.before, from)} to ${showSide(diff, diff.after, to)}`;
}

/**
 * @param {Diff} diff
 * @param {Effect} effect
 */
function showInterval({ after }, { low, high }) {
  return `${showChange(after.unit, low)} to ${showChange(after.unit, high)}`;
}

/** @param {Branch} branch */
function presenceOf({ sides }) {
  if (sides === HAS_AFTER) return "new";
  return sides === HAS_BEFORE ? "gone" : "";
}

/**
 * @param {number} change
 * @param {number} whole
 */
function shadeOf(change, whole) {
  const part = Math.abs(change) / whole;
  return Math.sign(change) * [0, 0.1, 0.3, 0.6].filter((step) => part >= step).length;
}

/**
 * The change of a box with all that stands on it, or 0 if that is noise.
 * @param {Diff} diff
 * @param {Tree} tree
 * @param {Branch} branch
 */
function boxChange(diff, tree, branch) {
  const { tests } = diff;
  if (!tests) {
    const { amount, noise } = changeOf(diff, branch.before, branch.after);
    return noise ? 0 : amount;
  }
  if (!isReversed(tree)) return sumOver(branch.nodes, tests.total);
  const changes = tree.kind === "callers" ? tests.total : tests.own;
  return branch.walkers.reduce((sum, node, place) => (place % 2 ? sum : sum + changes[node]), 0);
}

/**
 * The change that is the frame's own, or 0 if that is noise. A reversed tree has all self cost at
 * its roots, and the callers say where it arose.
 * @param {Diff} diff
 * @param {Tree} tree
 * @param {Branch} branch
 */
function ownChange(diff, tree, branch) {
  const { before, after } = diff;
  const { nodes, frame } = branch;
  const wholeBox = diff.reversed || isReversed(tree) || presenceOf(branch) !== "";
  if (diff.tests)
    return wholeBox ? boxChange(diff, tree, branch) : sumOver(nodes, diff.tests.blamed);
  const change = wholeBox
    ? changeOf(diff, branch.before, branch.after)
    : changeOf(diff, sumOver(nodes, before.self), sumOver(nodes, after.self));
  if (!change.noise) return change.amount;
  // Among one function's callers, no other function has self cost.
  if (tree.kind === "callers") return 0;
  // A real change that is spread over many stacks can be within noise on each.
  const overall = changeOf(diff, before.costs[2 * frame], after.costs[2 * frame]);
  return !overall.noise && overall.amount * change.amount > 0 ? change.amount : 0;
}

/**
 * The palest shades are also for a change in callees.
 * @param {Diff} diff
 * @param {Tree} tree
 * @param {Branch} branch
 */
function shadeOfBranch(diff, tree, branch) {
  const shade = branch.frame < 0 ? 0 : shadeOf(ownChange(diff, tree, branch), branch.width);
  return Math.abs(shade) > 1 ? shade : Math.sign(boxChange(diff, tree, branch)) || shade;
}
