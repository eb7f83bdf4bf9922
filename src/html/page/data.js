// Reads what src/html/explorer.c packed into the page. The scripts of this folder are joined into
// one, so they share a scope. In the packed form an array of numbers is known by its number.

/**
 * @typedef {{ text: string, damage: boolean }} Caption
 * @typedef {{ title: string, summary: string, lead: ?string, leadName: ?string,
 *   leadDetail: ?string, subtitle: ?string, captions: Caption[] }} Heading
 * @typedef {{ name: string, figure: string, swatches: number[] }} LegendEntry
 * @typedef {{ dimension: string, unitNs: number, decimals: number, noun: string,
 *   sampleWeight: number }} Unit
 * @typedef {{ unit: Unit, self: number, costs: number }} PackedSide
 * @typedef {{ name: string, heading: Heading, legend: LegendEntry[], legendOption?: string,
 *   after: PackedSide, before?: PackedSide, colours: number, vivid?: number, places?: number,
 *   lead: ?number, scale?: number[], marks?: number }} PackedMetric
 * @typedef {{ inputs: string[], reading: string[], looks: string[], zoom: ?string,
 *   canFocus: boolean, canReverse: boolean, canZoom: boolean, withheld: string }} Recipe
 * @typedef {{ metric: string, icicle: boolean, byName: boolean, reversed: boolean,
 *   normalize: boolean, theme: ?string, font: ?string, fontSize: number, rowHeight: number,
 *   minWidth: number, recipe: Recipe }} Settings
 * @typedef {[string, string, string, string, number, string, ...string[]]} PackedFrame
 * @typedef {{ settings: Settings, nodeFrames: number, nodeReturns: number, sides?: number,
 *   ranks: number, swatches: string[][], frames: PackedFrame[], metrics: PackedMetric[],
 *   highlights: { words: string[], matches: number }[] }} Packed
 */

/**
 * @typedef {object} Frame
 * @property {string} full
 * @property {string} name
 * @property {string} module
 * @property {string} source
 * @property {string} link  to the source, or ""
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
 * @property {Metric[]} metrics
 * @property {Choice[]} highlights  those that the page was made with
 */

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
  const metric = {
    packed,
    after,
    diff: null,
    ownWidth: after.self,
    width: after.total,
    colours: arrays[packed.colours],
    vivid: arrays[packed.vivid ?? packed.colours],
    places: packed.places === undefined ? null : arrays[packed.places],
  };
  if (!packed.before) return metric;

  const { marks = 0, scale = [] } = packed;
  const before = unpackSide(packed.before);
  const diff = { before, after, normalize, reversed, scale, marks: arrays[marks] };
  const ownWidth = after.self.map((weight, node) => largerSide(diff, before.self[node], weight));
  return { ...metric, diff, ownWidth, width: totalsOf(ownWidth, parent) };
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
  const frames = packed.map(([full, name, module, source, id, link, ...labels], place) => ({
    full,
    name,
    module,
    source,
    link,
    labels: unpackLabels(full, labels),
    handle: full,
    function: id,
    rank: ranks[place],
  }));
  for (const namesakes of groupBy(frames, (frame) => frame.full).values()) {
    if (namesakes.every((frame) => frame.function === namesakes[0].function)) continue;
    for (const frame of namesakes) if (frame.module) frame.handle = `${frame.module}.${frame.name}`;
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
  const sides = ownSides.slice();
  for (let node = sides.length - 1; node > 0; node--) sides[parent[node]] |= sides[node];
  return {
    settings,
    frames,
    functions: groupBy(frames.keys(), (id) => frames[id].function),
    swatches: packed.swatches,
    frameOf: new Uint32Array(arrays[packed.nodeFrames]),
    parent,
    end,
    ownSides,
    sides,
    metrics: packed.metrics.map((each) => unpackMetric(each, arrays, parent, settings)),
    highlights: packed.highlights.map(({ words, matches }) => ({
      words,
      matches: new Uint8Array(arrays[matches]),
    })),
  };
}
