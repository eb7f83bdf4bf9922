// Trees that grow from callers to callees: the profile's own, and all that one function calls.

/**
 * @param {Profile} profile
 * @param {Metric} metric
 * @param {Branch} branch
 * @param {number[]} nodes
 */
function weighNodes(profile, metric, branch, nodes) {
  branch.nodes = nodes;
  branch.width = sumOver(nodes, metric.width);
  branch.after = sumOver(nodes, metric.after.total);
  branch.before = metric.diff ? sumOver(nodes, metric.diff.before.total) : 0;
  for (const node of nodes) branch.sides |= profile.sides[node];
  return branch;
}

/**
 * @param {Profile} profile
 * @param {Branch} branch
 */
function childNodes({ end }, branch) {
  const children = [];
  for (const node of branch.nodes) {
    for (let child = node + 1; child < end[node]; child = end[child]) children.push(child);
  }
  return children;
}

/**
 * A branch's scent is the width of its widest match.
 * @param {Profile} profile
 * @param {Metric} metric
 * @param {Uint8Array} matches
 * @returns {Scent}
 */
function scentAmongCallees({ frameOf, parent }, metric, matches) {
  const widest = new Float64Array(parent.length);
  for (let node = parent.length - 1; node > 0; node--) {
    if (matches[frameOf[node]]) widest[node] = metric.width[node];
    widest[parent[node]] = Math.max(widest[parent[node]], widest[node]);
  }
  return (branch) => sumOver(branch.nodes, widest);
}

/**
 * In a diff a stack is as wide as its larger side. So stacks that merge are narrower than their
 * sum, if one grew where another fell.
 * @param {Diff} diff
 * @param {Tree} tree
 */
function settleMergedWidths(diff, { root, childrenOf }) {
  const merged = [root];
  for (const branch of merged) {
    for (const child of childrenOf(branch)) if (child.nodes.length > 1) merged.push(child);
  }
  for (const branch of merged.reverse()) {
    const { nodes } = branch;
    const children = childrenOf(branch).sort((a, b) => b.width - a.width);
    const own = largerSide(diff, sumOver(nodes, diff.before.self), sumOver(nodes, diff.after.self));
    branch.width = children.reduce((sum, child) => sum + child.width, own);
  }
}

/**
 * @param {Profile} profile
 * @param {Metric} metric
 * @param {number} subject  the first frame of the function at the root, or -1 for the whole profile
 * @returns {Tree}
 */
function calleesTree(profile, metric, subject) {
  const { frames, frameOf } = profile;
  // The subject is one frame, also where it calls itself from another place in the source.
  const frameAt = (/** @type {number} */ node) =>
    frames[frameOf[node]].function === frames[subject]?.function ? subject : frameOf[node];
  const starts = subject < 0 ? [0] : callsOf(profile, subject);
  /** @type {Tree} */
  const tree = {
    kind: subject < 0 ? "own" : "callees",
    root: weighNodes(profile, metric, newBranch(subject, null), starts),
    childrenOf: lazily(profile, (branch) =>
      [...groupBy(childNodes(profile, branch), frameAt)].map(([frame, nodes]) =>
        weighNodes(profile, metric, newBranch(frame, branch), nodes),
      ),
    ),
    scentOf: remembered((matches) => scentAmongCallees(profile, metric, matches)),
  };
  if (metric.diff && subject >= 0) settleMergedWidths(metric.diff, tree);
  return tree;
}
