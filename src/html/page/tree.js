// The trees that can be on show. Branches are made only when the chart reaches them, since a
// reversed tree can be many times larger than the profile.

/**
 * @typedef {object} Branch
 * @property {number} frame  -1 at the root of a whole profile
 * @property {?Branch} parent
 * @property {number} depth
 * @property {number} width
 * @property {number} after  its total
 * @property {number} before
 * @property {number} sides  those of a diff that have the stack at all
 * @property {number[]} nodes  among callees: the profile's nodes that it stands for
 * @property {Uint32Array} walkers  among callers: pairs of the node weighed and the node reached
 * @property {?Branch[]} children
 */

/**
 * @typedef {(branch: Branch) => number} Scent
 * How much of what is sought lies in a branch or beyond it: 0 if none, and more for more.
 */

/**
 * @typedef {object} Tree
 * @property {"own" | "reversed" | "callers" | "callees"} kind  the profile's own, its reverse, or
 *   those of one function
 * @property {Branch} root
 * @property {(branch: Branch) => Branch[]} childrenOf  the widest first
 * @property {(matches: Uint8Array) => Scent} scentOf  `matches` is by frame
 */

const NO_WALKERS = new Uint32Array(0);

/**
 * @param {number} frame
 * @param {?Branch} parent
 * @returns {Branch}
 */
function newBranch(frame, parent) {
  return {
    frame,
    parent,
    depth: parent ? parent.depth + 1 : 0,
    width: 0,
    after: 0,
    before: 0,
    sides: 0,
    nodes: [],
    walkers: NO_WALKERS,
    children: null,
  };
}

/**
 * Makes each branch's children once, and leaves out those with no width.
 * @param {Profile} profile
 * @param {(branch: Branch) => Branch[]} expand
 * @returns {Tree["childrenOf"]}
 */
function lazily({ frames }, expand) {
  return (branch) =>
    (branch.children ??= expand(branch)
      .filter((child) => child.width > 0)
      .sort((a, b) => b.width - a.width || frames[a.frame].rank - frames[b.frame].rank));
}

/**
 * @param {number[]} nodes
 * @param {Float64Array} weights  by node
 */
function sumOver(nodes, weights) {
  return nodes.reduce((sum, node) => sum + weights[node], 0);
}

/**
 * The outermost nodes whose frames pass `test`.
 * @param {Profile} profile
 * @param {(frame: number) => boolean} test
 */
function outermostNodes({ frameOf, end }, test) {
  const nodes = [];
  for (let node = 1; node < frameOf.length;) {
    const found = test(frameOf[node]);
    if (found) nodes.push(node);
    node = found ? end[node] : node + 1;
  }
  return nodes;
}

/**
 * The outermost calls of the function that `frame` belongs to.
 * @param {Profile} profile
 * @param {number} frame
 */
function callsOf(profile, frame) {
  const { frames } = profile;
  return outermostNodes(profile, (id) => frames[id].function === frames[frame].function);
}

/**
 * The branches from the root's child to this one.
 * @param {Branch} branch
 */
function pathTo(branch) {
  const path = [];
  for (let at = branch; at.parent; at = at.parent) path.push(at);
  return path.reverse();
}

/** @param {Tree} tree */
function isReversed({ kind }) {
  return kind === "reversed" || kind === "callers";
}

/**
 * The first branch to be drawn: the root, unless that has no frame and only one child.
 * @param {Tree} tree
 */
function topOf({ root, childrenOf }) {
  return root.frame < 0 && childrenOf(root).length === 1 ? childrenOf(root)[0] : root;
}

/**
 * Follows a scent from among `branches` to a match.
 * @param {Tree} tree
 * @param {Branch[]} branches
 * @param {Uint8Array} matches
 * @returns {?Branch}
 */
function trackDown(tree, branches, matches) {
  const scent = tree.scentOf(matches);
  for (let choices = branches; ;) {
    let best = null;
    let strongest = 0;
    for (const branch of choices) {
      const strength = scent(branch);
      if (strength > strongest) [best, strongest] = [branch, strength];
    }
    if (!best || matches[best.frame]) return best;
    choices = tree.childrenOf(best);
  }
}
