// The tree that is on show: the profile's own, or its callers'. Branches are made only when the
// chart reaches them, since a reversed tree can be many times larger than the profile.

/**
 * @typedef {object} Branch
 * @property {number} frame  -1 at the root
 * @property {?Branch} parent
 * @property {number} width
 * @property {number} after  its total
 * @property {number} before
 * @property {number} node  the profile's node, or -1 among callers
 * @property {Uint32Array} walkers  among callers: pairs of the node weighed and the node reached
 * @property {?Branch[]} children
 */

/**
 * @typedef {{ root: Branch, childrenOf: (branch: Branch) => Branch[] }} Tree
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
    width: 0,
    after: 0,
    before: 0,
    node: -1,
    walkers: NO_WALKERS,
    children: null,
  };
}

/**
 * @param {Profile} profile
 * @param {Branch} root
 * @param {(branch: Branch) => Branch[]} expand
 * @returns {Tree}
 */
function lazyTree(profile, root, expand) {
  /** @type {(a: Branch, b: Branch) => number} */
  const order = (a, b) => {
    if (!profile.settings.byName && a.width !== b.width) return b.width - a.width;
    const [x, y] = [profile.frames[a.frame], profile.frames[b.frame]];
    const [first, second] = x.full === y.full ? [x.source, y.source] : [x.full, y.full];
    return first < second ? -1 : 1;
  };
  return { root, childrenOf: (branch) => (branch.children ??= expand(branch).sort(order)) };
}

/**
 * @param {Profile} profile
 * @param {Metric} metric
 */
function calleesTree(profile, metric) {
  /** @type {(node: number, parent: ?Branch) => Branch} */
  const branchOf = (node, parent) => {
    const branch = newBranch(node ? profile.frameOf[node] : -1, parent);
    branch.node = node;
    branch.width = metric.width[node];
    branch.after = metric.after.total[node];
    branch.before = metric.before?.total[node] ?? 0;
    return branch;
  };
  return lazyTree(profile, branchOf(0, null), (branch) => {
    const children = [];
    for (let node = branch.node + 1; node < profile.end[branch.node]; node = profile.end[node]) {
      if (metric.width[node]) children.push(branchOf(node, branch));
    }
    return children;
  });
}

/**
 * The outermost nodes whose frames pass `test`.
 * @param {Profile} profile
 * @param {(frame: number) => boolean} test
 */
function outermostNodes(profile, test) {
  const nodes = [];
  for (let node = 1; node < profile.frameOf.length;) {
    const found = test(profile.frameOf[node]);
    if (found) nodes.push(node);
    node = found ? profile.end[node] : node + 1;
  }
  return nodes;
}

/**
 * @param {Uint32Array} walkers
 * @param {Float64Array} weights
 */
function weigh(walkers, weights) {
  let sum = 0;
  for (let i = 0; i < walkers.length; i += 2) sum += weights[walkers[i]];
  return sum;
}

/**
 * Sorts walkers, in place, by the frame that they have reached, and moves each on to its caller.
 * Those at the root drop out.
 * @param {Profile} profile
 * @param {Uint32Array} walkers
 * @param {Uint32Array} spare  room for a copy
 * @returns {[number, Uint32Array][]} each frame with its walkers
 */
function splitWalkers({ frameOf, parent, scratch }, walkers, spare) {
  const frames = [];
  for (let i = 1; i < walkers.length; i += 2) {
    if (walkers[i] && scratch[frameOf[walkers[i]]]++ === 0) frames.push(frameOf[walkers[i]]);
  }
  let end = 0;
  /** @type {[number, Uint32Array][]} */
  const parts = frames.map((frame) => {
    const start = end;
    end += 2 * scratch[frame];
    scratch[frame] = start;
    return [frame, walkers.subarray(start, end)];
  });
  spare.set(walkers);
  for (let i = 0; i < walkers.length; i += 2) {
    const node = spare[i + 1];
    if (node === 0) continue;
    const at = (scratch[frameOf[node]] += 2);
    walkers[at - 2] = spare[i];
    walkers[at - 1] = parent[node];
  }
  for (const frame of frames) scratch[frame] = 0;
  return parts;
}

/**
 * The callers of all self cost; or, given a function's full name, of its total cost.
 * @param {Profile} profile
 * @param {Metric} metric
 * @param {string} of
 */
function callersTree(profile, metric, of) {
  const part = of ? "total" : "self";
  const width = of ? metric.width : metric.ownWidth;
  const after = metric.after[part];
  const before = metric.before?.[part];
  const nodes = of
    ? outermostNodes(profile, (frame) => profile.frames[frame].full === of).filter(
        (node) => width[node],
      )
    : [];
  for (let node = 1; !of && node < width.length; node++) if (width[node]) nodes.push(node);
  const root = newBranch(-1, null);
  root.walkers = new Uint32Array(2 * nodes.length);
  nodes.forEach((node, i) => {
    root.walkers[2 * i] = root.walkers[2 * i + 1] = node;
    root.width += width[node];
    root.after += after[node];
    root.before += before?.[node] ?? 0;
  });

  const spare = new Uint32Array(root.walkers.length);
  return lazyTree(profile, root, (branch) => {
    const { walkers } = branch;
    const children = [];
    for (const [frame, some] of splitWalkers(profile, walkers, spare)) {
      const child = newBranch(frame, branch);
      child.walkers = some;
      if (some.length === walkers.length) {
        [child.width, child.after, child.before] = [branch.width, branch.after, branch.before];
      } else {
        child.width = weigh(some, width);
        child.after = after === width ? child.width : weigh(some, after);
        child.before = before ? weigh(some, before) : 0;
      }
      children.push(child);
    }
    return children;
  });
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

/**
 * A stack as the URL keeps it. Of siblings with one name, all but the first add their source.
 * @param {Profile} profile
 * @param {Branch} branch
 */
function stackOf(profile, branch) {
  const steps = pathTo(branch).map((step) => {
    const { folded, source } = profile.frames[step.frame];
    const first = step.parent?.children?.find((b) => profile.frames[b.frame].folded === folded);
    return first === step ? folded : `${folded}\n${source.replaceAll(";", ":")}`;
  });
  return steps.join(";");
}

/**
 * Follows a stack as far as the tree has it.
 * @param {Profile} profile
 * @param {Tree} tree
 * @param {string} stack
 */
function branchAt(profile, tree, stack) {
  let branch = tree.root;
  for (const step of stack ? stack.split(";") : []) {
    const [name, source] = step.split("\n");
    const named = tree.childrenOf(branch).filter((b) => profile.frames[b.frame].folded === name);
    if (named.length === 0) break;
    branch =
      named.find((b) => profile.frames[b.frame].source.replaceAll(";", ":") === source) ?? named[0];
  }
  return branch;
}
