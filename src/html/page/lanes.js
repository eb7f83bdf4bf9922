// A recording in the order of time: a lane for each thread, with a stack for each slice of time.
// Calls are never listed, since a million samples make many times as many. Nodes are in preorder,
// so a call lasts as long as the slices' nodes lie in its subtree.

/** Slices are passed over in blocks of this many. */
const BLOCK = 32;

/**
 * @typedef {{ title: string, weight: number, lengths: number, nodes: number }} PackedLane
 * @typedef {{ start: number, end: number, hasClock: boolean, isSampled: boolean,
 *   markers: [number, string][], lanes: PackedLane[] }} PackedRecording
 */

/**
 * @typedef {object} Lane  Its slices fill the recording; one in which nothing ran has the root.
 * @property {string} title
 * @property {number} weight
 * @property {Float64Array} starts  by slice, and then the end of the last
 * @property {Uint32Array} nodes  by slice
 * @property {Float64Array} busy  the time in which anything ran, up to each of `starts`
 * @property {Uint32Array} lowest  by block, of its nodes
 * @property {Uint32Array} highest
 * @property {number} depth  of its deepest stack
 */

/**
 * @typedef {Omit<PackedRecording, "lanes"> & { lanes: Lane[], depths: Uint32Array }} Recording
 * Times are in ns or, with no clock, in weight. `depths` is by node.
 *
 * @typedef {{ lane: Lane, node: number, start: number, end: number }} Call
 */

/**
 * @param {Pick<Lane, "title" | "weight" | "starts" | "nodes">} lane
 * @param {Uint32Array} depths
 * @returns {Lane}
 */
function indexLane({ title, weight, starts, nodes }, depths) {
  const busy = new Float64Array(starts.length);
  const lowest = new Uint32Array(Math.ceil(nodes.length / BLOCK)).fill(depths.length);
  const highest = new Uint32Array(lowest.length);
  let depth = 0;
  for (let slice = 0; slice < nodes.length; slice++) {
    const node = nodes[slice];
    const block = Math.floor(slice / BLOCK);
    busy[slice + 1] = busy[slice] + (node ? starts[slice + 1] - starts[slice] : 0);
    lowest[block] = Math.min(lowest[block], node);
    highest[block] = Math.max(highest[block], node);
    depth = Math.max(depth, depths[node]);
  }
  return { title, weight, starts, nodes, busy, lowest, highest, depth };
}

/**
 * @param {Omit<PackedRecording, "lanes">} facts
 * @param {Parameters<typeof indexLane>[0][]} lanes
 * @param {Uint32Array} parent
 * @returns {Recording}
 */
function recordingOf(facts, lanes, parent) {
  const depths = new Uint32Array(parent.length);
  for (let node = 1; node < parent.length; node++) depths[node] = depths[parent[node]] + 1;
  return { ...facts, depths, lanes: lanes.map((lane) => indexLane(lane, depths)) };
}

/**
 * The busiest lanes come first.
 * @param {PackedRecording} packed
 * @param {Float64Array[]} arrays
 * @param {Uint32Array} parent
 */
function unpackRecording(packed, arrays, parent) {
  const lanes = packed.lanes.map((lane) => {
    const lengths = arrays[lane.lengths];
    const starts = new Float64Array(lengths.length + 1).fill(packed.start);
    for (let i = 0; i < lengths.length; i++) starts[i + 1] = starts[i] + lengths[i];
    return { ...lane, starts, nodes: new Uint32Array(arrays[lane.nodes]) };
  });
  lanes.sort((a, b) => b.weight - a.weight);
  return recordingOf(packed, lanes, parent);
}

/**
 * The last slice whose value is no more than `value`, or else the first.
 * @param {Float64Array} values  a lane's `starts` or `busy`
 * @param {number} value
 */
function sliceAt(values, value) {
  let low = 0;
  for (let high = values.length - 2; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (values[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/**
 * @param {Lane} lane
 * @param {number} time
 */
function busyUntil({ starts, busy }, time) {
  const slice = sliceAt(starts, time);
  return Math.min(busy[slice] + Math.max(time - starts[slice], 0), busy[slice + 1]);
}

/**
 * The call of `node` that a slice belongs to.
 * @param {Profile} profile
 * @param {Lane} lane
 * @param {number} node
 * @param {number} slice
 * @returns {Call}
 */
function callAround({ end }, lane, node, slice) {
  const { nodes, lowest, highest, starts } = lane;
  const holds = (/** @type {number} */ other) => other >= node && other < end[node];
  const fills = (/** @type {number} */ block) => holds(lowest[block]) && holds(highest[block]);
  let first = slice;
  while (first > 0 && holds(nodes[first - 1])) {
    first -= first % BLOCK === 0 && fills(first / BLOCK - 1) ? BLOCK : 1;
  }
  let last = slice;
  while (last < nodes.length && holds(nodes[last])) {
    last += last % BLOCK === 0 && fills(last / BLOCK) ? BLOCK : 1;
  }
  return { lane, node, start: starts[first], end: starts[Math.min(last, nodes.length)] };
}

/**
 * The outermost calls of the matching frames, in the order in which they began.
 * @param {Profile} profile
 * @param {Recording} recording
 * @param {Uint8Array} matches
 */
function matchingCalls(profile, { lanes }, matches) {
  const outermost = new Uint32Array(profile.parent.length);
  for (const node of outermostNodes(profile, (frame) => matches[frame] === 1)) {
    outermost.fill(node, node, profile.end[node]);
  }
  /** @type {Call[]} */
  const calls = [];
  for (const lane of lanes) {
    const { nodes, starts } = lane;
    for (let slice = 0, previous = 0; slice < nodes.length; slice++) {
      const node = outermost[nodes[slice]];
      if (node && node !== previous) calls.push({ lane, node, start: starts[slice], end: 0 });
      if (node) calls[calls.length - 1].end = starts[slice + 1];
      previous = node;
    }
  }
  return calls.sort((a, b) => a.start - b.start);
}
