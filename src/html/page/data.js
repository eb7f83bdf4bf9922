// Reads what src/html/explorer.c packed into the page. The scripts of this folder are joined into
// one, so they share a scope. In the packed form an array is known by its number.

/**
 * @typedef {{ text: string, damage: boolean }} Caption
 * @typedef {{ title: string, summary: string, lead: ?string, leadName: ?string,
 *   leadDetail: ?string, subtitle: ?string, captions: Caption[] }} Heading
 * @typedef {{ name: string, figure: string, swatches: number[] }} LegendEntry
 * @typedef {{ dimension: string, unit: number, self: number, costs: number }} PackedSide
 * @typedef {{ name: string, heading: Heading, legend: LegendEntry[], legendOption?: string,
 *   after: PackedSide, before?: PackedSide, colours: number, vivid?: number, places?: number,
 *   width?: number, shades?: number, presence?: number }} PackedMetric
 * @typedef {{ metric: string, icicle: boolean, byName: boolean, reversed: boolean,
 *   normalize: boolean, canFocus: boolean, command: string[], zoom: ?string, search: string,
 *   withheld: string }} Settings
 * @typedef {{ settings: Settings, nodeFrames: number, nodeReturns: number, swatches: string[][],
 *   frames: [string, string, string, number, string, string][], metrics: PackedMetric[] }} Packed
 */

/**
 * @typedef {object} Frame
 * @property {string} full
 * @property {string} name
 * @property {string[]} labels  the longer first
 * @property {string} source
 * @property {string} folded  the name as `fold` and --zoom spell it
 * @property {number} function  shared by frames that differ only in their source
 */

/**
 * @typedef {object} Side  one profile's weights for one metric
 * @property {string} dimension
 * @property {number} unit  nanoseconds, bytes or counts for each unit of weight
 * @property {Float64Array} self  by node
 * @property {Float64Array} total  by node
 * @property {Float64Array} costs  by frame, its function's self and total
 */

/**
 * @typedef {object} Metric
 * @property {PackedMetric} packed
 * @property {Side} after  the only side, unless this is a diff
 * @property {?Side} before
 * @property {Float64Array} ownWidth  by node
 * @property {Float64Array} width  by node
 * @property {Float64Array} colours  by frame, a swatch
 * @property {Float64Array} vivid  the same, for a frame that is picked out
 * @property {?Float64Array} places  by frame, its entry in the legend
 * @property {?Float64Array} shades  by node, a swatch
 * @property {?Float64Array} presence  by node: 1 new, 2 gone
 */

/**
 * @typedef {object} Profile  Nodes are in preorder, and node 0 is the root, which has no frame.
 * @property {Settings} settings
 * @property {Frame[]} frames
 * @property {string[][]} swatches  fill and ink when light, then when dark
 * @property {Uint32Array} frameOf  by node
 * @property {Uint32Array} scratch  by frame; all 0 between uses
 * @property {Uint32Array} parent  by node
 * @property {Uint32Array} end  by node, the first after its subtree
 * @property {Metric[]} metrics
 */

/** @param {string} id */
function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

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
 * @param {PackedMetric} packed
 * @param {Float64Array[]} arrays
 * @param {Uint32Array} parent
 * @returns {Metric}
 */
function unpackMetric(packed, arrays, parent) {
  const summed = (/** @type {Float64Array} */ self) => {
    const total = self.slice();
    for (let node = total.length - 1; node > 0; node--) total[parent[node]] += total[node];
    return total;
  };
  const side = (/** @type {PackedSide} */ { dimension, unit, self, costs }) => ({
    dimension,
    unit,
    self: arrays[self],
    total: summed(arrays[self]),
    costs: arrays[costs],
  });
  const optional = (/** @type {number | undefined} */ id) => (id === undefined ? null : arrays[id]);
  const after = side(packed.after);
  const ownWidth = optional(packed.width);
  return {
    packed,
    after,
    before: packed.before ? side(packed.before) : null,
    ownWidth: ownWidth ?? after.self,
    width: ownWidth ? summed(ownWidth) : after.total,
    colours: arrays[packed.colours],
    vivid: arrays[packed.vivid ?? packed.colours],
    places: optional(packed.places),
    shades: optional(packed.shades),
    presence: optional(packed.presence),
  };
}

/** @returns {Promise<Profile>} */
async function loadProfile() {
  /** @type {Packed} */
  const packed = JSON.parse(byId("data").textContent ?? "");
  const arrays = await unpackArrays(byId("arrays").textContent ?? "");
  const { parent, end } = linkNodes(arrays[packed.nodeReturns]);
  return {
    settings: packed.settings,
    frames: packed.frames.map(([full, name, source, id, long, short]) => ({
      full,
      name,
      labels: [long || full, short || name || full],
      source,
      folded: full.replaceAll(";", ":").replaceAll("\n", " "),
      function: id,
    })),
    swatches: packed.swatches,
    frameOf: new Uint32Array(arrays[packed.nodeFrames]),
    scratch: new Uint32Array(packed.frames.length),
    parent,
    end,
    metrics: packed.metrics.map((metric) => unpackMetric(metric, arrays, parent)),
  };
}
