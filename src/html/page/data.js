// Reads what src/html/explorer.c packed into the page. The scripts of this folder are joined into
// one, so they share a scope. In the packed form an array of numbers is known by its number.

/**
 * @typedef {{ text: string, damage: boolean }} Caption
 * @typedef {{ parts: string[], source: ?string, frame: ?number }} Finding  every second part is
 *   a name
 * @typedef {{ title: string, summary: string, findings: Finding[], remark: ?string,
 *   footnote: ?string, subtitle: ?string, captions: Caption[] }} Heading
 * @typedef {{ name: string, figure: string, swatches: number[] }} LegendEntry
 * @typedef {{ dimension: string, unitNs: number, decimals: number, noun: string,
 *   sampleWeight: number, countsCalls: boolean }} Unit
 * @typedef {{ unit: Unit, self: number, costs: number }} PackedSide
 * @typedef {{ name: string, heading: Heading, legend: LegendEntry[], legendOption?: string,
 *   after: PackedSide, before?: PackedSide, colours: number, vivid?: number, places?: number,
 *   scale?: number[], changes?: PackedChanges, recording?: PackedRecording }} PackedMetric
 * @typedef {{ inputs: string[], reading: string[], looks: string[], withheld: string }} Command
 * @typedef {{ metric: string, icicle: boolean, byName: boolean, ordered: boolean,
 *   reversed: boolean, normalize: boolean, theme: ?string, font: ?string, fontSize: number,
 *   rowHeight: number, minWidth: number, sideNames: string[], command: Command }} Settings
 * @typedef {[string, string, string, string, number, string, boolean, ...string[]]} PackedFrame
 * @typedef {{ settings: Settings, nodeFrames: number, nodeReturns: number, sides?: number,
 *   guesses: number, ranks: number, swatches: string[][], frames: PackedFrame[],
 *   metrics: PackedMetric[], highlights: { words: string[], matches: number }[] }} Packed
 */

/**
 * @typedef {object} Frame
 * @property {string} full
 * @property {string} name
 * @property {string} module
 * @property {string} source
 * @property {string} link  to the source, or ""
 * @property {boolean} own  the program's, and no library's
 * @property {string[]} labels  from the longest to the barest
 * @property {string} handle  the name that means its function and no other
 * @property {number} function  shared by frames that differ only in their source
 * @property {number} rank  its place among the frames by name
 */

/**
 * @typedef {object} Side  one profile's weights for one metric
 * @property {Unit} unit
 * @property {Float64Array} self  by node
 * @property {Float64Array} total  by node
 * @property {Float64Array} costs  by frame, its function's self and total
 */

/**
 * @typedef {object} Metric
 * @property {PackedMetric} packed
 * @property {Side} after  the only side, unless this is a diff
 * @property {?Diff} diff
 * @property {Float64Array} ownWidth  by node
 * @property {Float64Array} width  by node
 * @property {Float64Array} colours  by frame, a swatch
 * @property {Float64Array} vivid  the same, for a frame that is picked out
 * @property {?Float64Array} places  by frame, its entry in the legend
 * @property {?Recording} recording  if the page was made with --order time
 */

/**
 * @typedef {object} Profile  Nodes are in preorder, and node 0 is the root, which has no frame.
 * @property {Settings} settings
 * @property {Frame[]} frames
 * @property {Map<number, number[]>} functions  each one's frames
 * @property {string[][]} swatches  fill and ink when light, then when dark
 * @property {Uint32Array} frameOf  by node
 * @property {Uint32Array} parent  by node
 * @property {Uint32Array} end  by node, the first after its subtree
 * @property {Uint8Array} ownSides  by node, the sides of a diff on which a stack ends there
 * @property {Uint8Array} sides  the same, for its whole subtree
 * @property {Uint8Array} guesses  by node, whether a call graph leaves its cost in doubt
 * @property {Metric[]} metrics
 * @property {Choice[]} highlights  those that the page was made with
 */

/** @typedef {Pick<Profile, "frameOf" | "parent" | "end">} Shape */

/** @param {string} base64 */
async function unpackArrays(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let at = 0;
  // Multiplies, since shifts stop at 32 bits.
  const next = () => {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      value += (bytes[at] & 127) * scale;
      if (bytes[at++] < 128) return value;
    }
  };
  const arrays = [];
  while (at < bytes.length) {
    const numbers = new Float64Array(next());
    for (let i = 0; i < numbers.length; i++) numbers[i] = next();
    arrays.push(numbers);
  }
  return arrays;
}

/** @param {Float64Array} returns  by node, how many frames of the previous stack it leaves */
function linkNodes(returns) {
  const parent = new Uint32Array(returns.length);
  const end = new Uint32Array(returns.length).fill(returns.length);
  for (let node = 1; node < returns.length; node++) {
    let caller = node - 1;
    for (let left = returns[node]; left > 0; left--) {
      end[caller] = node;
      caller = parent[caller];
    }
    parent[node] = caller;
  }
  return { parent, end };
}

/**
 * @param {Float64Array} self  by node
 * @param {Uint32Array} parent
 */
function totalsOf(self, parent) {
  const total = self.slice();
  for (let node = total.length - 1; node > 0; node--) total[parent[node]] += total[node];
  return total;
}

/**
 * @param {Side} after
 * @param {?Diff} diff
 * @param {Uint32Array} parent
 */
function widthsOf(after, diff, parent) {
  if (!diff) return { ownWidth: after.self, width: after.total };
  const ownWidth = after.self.map((to, node) => largerSide(diff, diff.before.self[node], to));
  return { ownWidth, width: totalsOf(ownWidth, parent) };
}

/**
 * @param {Uint8Array} ownSides
 * @param {Uint32Array} parent
 */
function sidesOf(ownSides, parent) {
  const sides = ownSides.slice();
  for (let node = sides.length - 1; node > 0; node--) sides[parent[node]] |= sides[node];
  return { ownSides, sides };
}

/**
 * @param {PackedMetric} packed
 * @param {Float64Array[]} arrays
 * @param {Uint32Array} parent
 * @param {Settings} settings
 * @returns {Metric}
 */
function unpackMetric(packed, arrays, parent, { normalize, reversed }) {
  /** @type {(side: PackedSide) => Side} */
  const unpackSide = ({ unit, self, costs }) => ({
    unit,
    self: arrays[self],
    total: totalsOf(arrays[self], parent),
    costs: arrays[costs],
  });
  const after = unpackSide(packed.after);
  const { before, changes, scale = [] } = packed;
  const diff =
    before && changes
      ? {
          before: unpackSide(before),
          after,
          normalize,
          reversed,
          scale,
          ...unpackChanges(changes, arrays, parent),
        }
      : null;
  return {
    packed,
    after,
    diff,
    ...widthsOf(after, diff, parent),
    colours: arrays[packed.colours],
    vivid: arrays[packed.vivid ?? packed.colours],
    places: packed.places === undefined ? null : arrays[packed.places],
    recording: packed.recording ? unpackRecording(packed.recording, arrays, parent) : null,
  };
}

/**
 * @template Item, Key
 * @param {Iterable<Item>} items
 * @param {(item: Item) => Key} keyOf
 */
function groupBy(items, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/**
 * The same function, but it works once for each key.
 * @template {object} Key
 * @template Result
 * @param {(key: Key) => Result} make
 * @returns {(key: Key) => Result}
 */
function remembered(make) {
  /** @type {WeakMap<Key, Result>} */
  const results = new WeakMap();
  return (key) => {
    const result = results.get(key) ?? make(key);
    results.set(key, result);
    return result;
  };
}

/**
 * An empty label is the same as the one before it.
 * @param {string} full
 * @param {string[]} labels
 */
function unpackLabels(full, labels) {
  let previous = full;
  return labels.map((label) => (previous = label || previous));
}

/**
 * @param {PackedFrame[]} packed
 * @param {Float64Array} ranks
 * @returns {Frame[]}
 */
function unpackFrames(packed, ranks) {
  const frames = packed.map(([full, name, module, source, id, link, own, ...labels], place) => ({
    full,
    name,
    module,
    source,
    link,
    own,
    labels: unpackLabels(full, labels),
    handle: full,
    function: id,
    rank: ranks[place],
  }));
  for (const namesakes of groupBy(frames, (frame) => frame.full).values()) {
    if (namesakes.every((frame) => frame.function === namesakes[0].function)) continue;
    for (const frame of namesakes)
      frame.handle = [frame.module, frame.name].filter(Boolean).join(".");
  }
  return frames;
}

/**
 * @param {string} json
 * @param {string} base64
 * @returns {Promise<Profile>}
 */
async function unpackProfile(json, base64) {
  /** @type {Packed} */
  const packed = JSON.parse(json);
  const { settings } = packed;
  const arrays = await unpackArrays(base64);
  const { parent, end } = linkNodes(arrays[packed.nodeReturns]);
  const frames = unpackFrames(packed.frames, arrays[packed.ranks]);
  const ownSides = new Uint8Array(parent.length);
  if (packed.sides !== undefined) ownSides.set(arrays[packed.sides]);
  return {
    settings,
    frames,
    functions: groupBy(frames.keys(), (id) => frames[id].function),
    swatches: packed.swatches,
    frameOf: new Uint32Array(arrays[packed.nodeFrames]),
    parent,
    end,
    ...sidesOf(ownSides, parent),
    guesses: new Uint8Array(arrays[packed.guesses]),
    metrics: packed.metrics.map((each) => unpackMetric(each, arrays, parent, settings)),
    highlights: packed.highlights.map(({ words, matches }) => ({
      words,
      matches: new Uint8Array(arrays[matches]),
    })),
  };
}
