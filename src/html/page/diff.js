// What changed between two profiles, by the rules of src/compare/change.c and
// src/layout/flame/shading.c. The profile's own tree comes with its shades; the trees of one
// function's callers and callees are made in the page, so theirs are worked out here.

const HAS_AFTER = 1;
const HAS_BEFORE = 2;

/** A function's mark in the table, by the number that src/html/metric.c gives it. */
const MARKS = ["", "noise", "gone", "new"];

/**
 * @typedef {object} Diff
 * @property {Side} before
 * @property {Side} after
 * @property {boolean} normalize  compare shares, not amounts
 * @property {number[]} scale  the swatches from the strongest fall to the strongest growth
 * @property {Float64Array} shades  by node, a swatch
 * @property {Float64Array} marks  by frame
 */

/**
 * @param {Diff} diff
 * @param {number} from
 * @param {number} to
 */
function largerSide({ before, after, normalize }, from, to) {
  return normalize ? Math.max(shareOf(before, from), shareOf(after, to)) : Math.max(from, to);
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
 * @param {Diff} diff
 * @param {Tree} tree
 * @param {Branch} branch
 * @returns {number} a swatch
 */
function shadeOfBranch(diff, tree, branch) {
  if (tree.kind === "own") return diff.shades[branch.nodes[0]];
  const middle = (diff.scale.length - 1) / 2;
  const change =
    tree.kind === "callees" && !presenceOf(branch)
      ? changeOf(
          diff,
          sumOver(branch.nodes, diff.before.self),
          sumOver(branch.nodes, diff.after.self),
        )
      : changeOf(diff, branch.before, branch.after);
  if (change.noise) {
    // A real change that is spread over many stacks can be within noise on each.
    const place = 2 * branch.frame;
    const overall = changeOf(diff, diff.before.costs[place], diff.after.costs[place]);
    const agrees = !overall.noise && overall.amount * change.amount > 0;
    if (!agrees || tree.kind === "callers") return diff.scale[middle];
  }
  return diff.scale[middle + shadeOf(change.amount, branch.width)];
}
