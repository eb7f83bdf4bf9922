// Trees that grow from callees to callers. Each stack has a walker, which goes one caller further
// with each row. A branch's walkers are a part of its parent's array, so depth takes no memory.

/**
 * @typedef {object} Weights  what each walker brings, by the node that it started from
 * @property {Float64Array} width
 * @property {Float64Array} after
 * @property {Float64Array | undefined} before
 * @property {Uint8Array} sides
 */

/**
 * @param {Branch} branch
 * @param {Uint32Array} walkers
 * @param {Weights} weights
 */
function weighWalkers(branch, walkers, { width, after, before, sides }) {
  branch.walkers = walkers;
  if (branch.parent?.walkers.length === walkers.length) {
    const { width, after, before, sides } = branch.parent;
    return Object.assign(branch, { width, after, before, sides });
  }
  for (let i = 0; i < walkers.length; i += 2) {
    const node = walkers[i];
    branch.width += width[node];
    branch.after += after[node];
    branch.before += before ? before[node] : 0;
    branch.sides |= sides[node];
  }
  return branch;
}

/**
 * Sorts walkers, in place, by the frame that they have reached, and moves each on to its caller.
 * Those at the root go to the end, and into no part.
 * @param {Profile} profile
 * @param {Uint32Array} walkers
 * @param {Uint32Array} spare  room for a copy
 * @param {Uint32Array} scratch  by frame; all 0 before and after
 * @returns {[number, Uint32Array][]} each frame with its walkers
 */
function splitWalkers({ frameOf, parent }, walkers, spare, scratch) {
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
    const after = node ? (scratch[frameOf[node]] += 2) : (end += 2);
    walkers[after - 2] = spare[i];
    walkers[after - 1] = parent[node];
  }
  for (const frame of frames) scratch[frame] = 0;
  return parts;
}

/**
 * A branch's scent is the width of the walkers that are at a match or will come to one.
 * @param {Profile} profile
 * @param {Float64Array} width
 * @param {number} firstDepth  of the branches that walkers start in
 * @param {Uint8Array} matches
 * @returns {Scent}
 */
function scentAmongCallers({ frameOf, parent }, width, firstDepth, matches) {
  const stepsToLast = new Int32Array(parent.length).fill(-1);
  for (let node = 1; node < parent.length; node++) {
    if (stepsToLast[parent[node]] >= 0) stepsToLast[node] = stepsToLast[parent[node]] + 1;
    else if (matches[frameOf[node]]) stepsToLast[node] = 0;
  }
  return ({ walkers, depth }) => {
    const steps = Math.max(depth - firstDepth, 0);
    let sum = 0;
    for (let i = 0; i < walkers.length; i += 2) {
      if (stepsToLast[walkers[i]] >= steps) sum += width[walkers[i]];
    }
    return sum;
  };
}

/**
 * @param {Profile} profile
 * @param {Metric} metric
 */
function startOfSelfCost({ ownSides: sides }, { ownWidth: width, after, diff }) {
  const pairs = [];
  for (let node = 1; node < width.length; node++) {
    if (width[node] || sides[node]) pairs.push(node, node);
  }
  return { pairs, weights: { width, after: after.self, before: diff?.before.self, sides } };
}

/**
 * By node, what a call of the function brings its callers: its total cost, but of a count of calls
 * only those of the function itself.
 * @param {Profile} profile
 * @param {Side} side
 * @param {number} subject
 */
function broughtBy({ frames, frameOf, parent }, side, subject) {
  if (!side.unit.countsCalls) return side.total;
  const calls = side.self.map((count, node) =>
    frames[frameOf[node]].function === frames[subject].function ? count : 0,
  );
  return totalsOf(calls, parent);
}

/**
 * @param {Profile} profile
 * @param {Metric} metric
 * @param {number} subject
 */
function startOfFunction(profile, metric, subject) {
  const { parent, sides } = profile;
  const { diff } = metric;
  const after = broughtBy(profile, metric.after, subject);
  const before = diff ? broughtBy(profile, diff.before, subject) : undefined;
  const width =
    diff && before ? after.map((to, node) => largerSide(diff, before[node], to)) : after;
  const pairs = callsOf(profile, subject).flatMap((node) => [node, parent[node]]);
  return { pairs, weights: { width, after, before, sides } };
}

/**
 * The callers of one function's total cost, or of all self cost.
 * @param {Profile} profile
 * @param {Metric} metric
 * @param {number} subject  the function's first frame, or -1
 * @returns {Tree}
 */
function callersTree(profile, metric, subject) {
  const { pairs, weights } =
    subject < 0 ? startOfSelfCost(profile, metric) : startOfFunction(profile, metric, subject);
  const spare = new Uint32Array(pairs.length);
  const scratch = new Uint32Array(profile.frames.length);
  const firstDepth = subject < 0 ? 1 : 0;
  return {
    kind: subject < 0 ? "reversed" : "callers",
    root: weighWalkers(newBranch(subject, null), new Uint32Array(pairs), weights),
    childrenOf: lazily(profile, (branch) =>
      splitWalkers(profile, branch.walkers, spare, scratch).map(([frame, walkers]) =>
        weighWalkers(newBranch(frame, branch), walkers, weights),
      ),
    ),
    scentOf: remembered((matches) =>
      scentAmongCallers(profile, weights.width, firstDepth, matches),
    ),
  };
}
