// The profile with its libraries folded away, as by ff_fold_libraries() in src/transform/reshape.c:
// each stack keeps its own frames, and the library call that the last of them makes.

/**
 * The folded tree, with each node after its parent, and where each of the profile's nodes went.
 * @param {Profile} profile
 */
function foldStacks({ frames, frameOf, parent }) {
  const tree = { parent: [0], frameOf: [0] };
  /** @type {Map<number, number>} */
  const children = new Map();
  /** @type {(caller: number, frame: number) => number} */
  const childOf = (caller, frame) => {
    const key = caller * frames.length + frame;
    const child = children.get(key) ?? tree.parent.length;
    children.set(key, child);
    tree.parent[child] = caller;
    tree.frameOf[child] = frame;
    return child;
  };
  const placeOf = new Uint32Array(parent.length);
  const lastOwn = new Uint32Array(parent.length);
  for (let node = 1; node < parent.length; node++) {
    const { own } = frames[frameOf[node]];
    const caller = lastOwn[parent[node]];
    const call = placeOf[parent[node]];
    placeOf[node] = own || call === caller ? childOf(caller, frameOf[node]) : call;
    lastOwn[node] = own ? placeOf[node] : caller;
  }
  return { tree, placeOf };
}

/**
 * Numbers a tree's nodes afresh, in preorder.
 * @param {{ parent: number[], frameOf: number[] }} tree
 */
function inPreorder(tree) {
  const count = tree.parent.length;
  const size = totalsOf(new Float64Array(count).fill(1), Uint32Array.from(tree.parent));
  const [numberOf, frameOf, parent, end] = [0, 0, 0, 0].map(() => new Uint32Array(count));
  // Until all of a node's children have their numbers, its end is the next one's number.
  end[0] = 1;
  for (let node = 1; node < count; node++) {
    const caller = numberOf[tree.parent[node]];
    const number = (numberOf[node] = end[caller]);
    end[caller] += size[node];
    end[number] = number + 1;
    parent[number] = caller;
    frameOf[number] = tree.frameOf[node];
  }
  return { numberOf, shape: { frameOf, parent, end } };
}

/**
 * By frame, its function's self and total, in which a recursive call counts once.
 * @param {Shape} shape
 * @param {Profile} profile  for its frames
 * @param {Float64Array} self
 * @param {Float64Array} total
 */
function costsOf({ frameOf, end }, { frames, functions }, self, total) {
  const sums = new Map([...functions.keys()].map((id) => [id, { self: 0, total: 0, until: 0 }]));
  for (let node = 1; node < frameOf.length; node++) {
    const sum = sums.get(frames[frameOf[node]].function);
    if (!sum) continue;
    sum.self += self[node];
    if (node < sum.until) continue;
    sum.total += total[node];
    sum.until = end[node];
  }
  const byFrame = frames.map((frame) => sums.get(frame.function) ?? { self: 0, total: 0 });
  return Float64Array.from(byFrame.flatMap((sum) => [sum.self, sum.total]));
}

/**
 * @param {Profile} profile
 * @returns {Profile}
 */
function foldLibraries(profile) {
  const folding = foldStacks(profile);
  const { numberOf, shape } = inPreorder(folding.tree);
  const placeOf = folding.placeOf.map((place) => numberOf[place]);
  const { frames, frameOf, parent } = profile;
  const isOwn = (/** @type {number} */ node) => node === 0 || frames[frameOf[node]].own;

  /** @type {(weights: Float64Array) => Float64Array} */
  const foldWeights = (weights) => {
    const sums = new Float64Array(numberOf.length);
    weights.forEach((weight, node) => (sums[placeOf[node]] += weight));
    return sums;
  };
  /** @type {(side: Side) => Side} */
  const foldSide = (side) => {
    // A frame that goes gives its costs to the call that stays, but not its count of calls.
    const stays = (/** @type {number} */ node) => isOwn(node) || isOwn(parent[node]);
    const kept = side.self.map((weight, node) =>
      !side.unit.countsCalls || stays(node) ? weight : 0,
    );
    const self = foldWeights(kept);
    const total = totalsOf(self, shape.parent);
    return { ...side, self, total, costs: costsOf(shape, profile, self, total) };
  };
  /** @type {(diff: Diff, after: Side) => Diff} */
  const foldDiff = ({ before, tests, ...rest }, after) => ({
    ...rest,
    after,
    before: foldSide(before),
    tests: tests && testsOf(tests, foldWeights(tests.own), foldWeights(tests.blamed), shape.parent),
  });
  /** @type {(recording: Recording) => Recording} */
  const foldRecording = (recording) => {
    const lanes = recording.lanes.map((lane) => ({
      ...lane,
      nodes: lane.nodes.map((node) => placeOf[node]),
    }));
    return recordingOf(recording, lanes, shape.parent);
  };
  /** @type {(flags: Uint8Array) => Uint8Array} */
  const foldFlags = (flags) => {
    const merged = new Uint8Array(numberOf.length);
    flags.forEach((flag, node) => (merged[placeOf[node]] |= flag));
    return merged;
  };
  const metrics = profile.metrics.map((metric) => {
    const after = foldSide(metric.after);
    const diff = metric.diff && foldDiff(metric.diff, after);
    const recording = metric.recording && foldRecording(metric.recording);
    return { ...metric, after, diff, recording, ...widthsOf(after, diff, shape.parent) };
  });
  const sides = sidesOf(foldFlags(profile.ownSides), shape.parent);
  return { ...profile, ...shape, ...sides, guesses: foldFlags(profile.guesses), metrics };
}

/** @type {(profile: Profile) => Profile} */
const withLibrariesFolded = remembered(foldLibraries);

/** @param {Profile} profile */
function hasLibraries({ frames, settings }) {
  return !settings.reversed && frames.some(({ own }) => own) && frames.some(({ own }) => !own);
}
