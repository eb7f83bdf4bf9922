// What stands above a flame chart: the whole recording in small, and the axis of the range shown.

/** In px. */
const TICK_GAP = 90;
const STRIP_HEIGHT = 40;
const MATCH_MARK_HEIGHT = 5;
/** More lanes than this share the strip's rows. */
const STRIP_ROWS = 8;

/**
 * The round times in the range.
 * @param {TimeView} view
 * @param {number} width
 */
function ticksOf(view, width) {
  const { from, to } = view.range;
  const least = Math.max(((to - from) * TICK_GAP) / width, 1);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const ticks = [];
  for (let time = Math.ceil(from / step) * step; time < to; time += step) {
    ticks.push({ x: view.xOf(time, width), text: view.showMoment(time, step) });
  }
  return ticks;
}

/**
 * The moments in the range that the program pointed out.
 * @param {TimeView} view
 * @param {number} width
 */
function markersOf(view, width) {
  const { from, to } = view.range;
  return view.recording.markers
    .filter(([time]) => time >= from && time < to)
    .map(([time, text]) => ({ x: view.xOf(time, width), text }));
}

/**
 * A line down from each tick and each marker.
 * @param {CanvasRenderingContext2D} context
 * @param {Chart} chart
 * @param {number} top
 * @param {number} height
 */
function paintGrid(context, { view, theme, width }, top, height) {
  if (!(view instanceof TimeView)) return;
  context.fillStyle = theme.grey;
  for (const { x } of ticksOf(view, width)) context.fillRect(x, top, 1, height);
  context.fillStyle = theme.quiet;
  for (const { x } of markersOf(view, width)) context.fillRect(x, top, 1, height);
}

/**
 * Each label has the room up to the next.
 * @param {string} id
 * @param {{ x: number, text: string }[]} labels
 * @param {number} width
 */
function showAlong(id, labels, width) {
  const made = labels.map(({ x, text }, place) => {
    const label = element("span", "", text);
    label.title = text;
    label.style.left = `${x}px`;
    label.style.width = `${(labels[place + 1]?.x ?? width) - x}px`;
    return label;
  });
  byId(id).replaceChildren(...made);
}

/**
 * For each row of the strip and each pixel, the node of the longest slice there, or 0.
 * @param {Recording} recording
 * @param {number} width
 */
function stripOf({ lanes, start, end }, width) {
  const rows = lanes.slice(0, STRIP_ROWS).map(() => new Uint32Array(width));
  const longest = rows.map(() => new Float64Array(width));
  const scale = width / (end - start);
  lanes.forEach(({ starts, nodes }, place) => {
    const row = place % STRIP_ROWS;
    nodes.forEach((node, slice) => {
      const length = starts[slice + 1] - starts[slice];
      const right = node ? (starts[slice + 1] - start) * scale : 0;
      for (let x = Math.floor((starts[slice] - start) * scale); x < right; x++) {
        if (length <= longest[row][x]) continue;
        longest[row][x] = length;
        rows[row][x] = node;
      }
    });
  });
  return rows;
}

class Ruler {
  constructor() {
    this.strip = /** @type {HTMLCanvasElement} */ (byId("strip"));
    /** @type {unknown[]} what the strip was painted from */
    this.painted = [];
  }

  /**
   * Each pixel has the colour of the function that ran, and is the taller, the deeper its stack.
   * @param {CanvasRenderingContext2D} context
   * @param {TimeView} view
   * @param {Chart} chart
   */
  paintLanes(context, { profile, metric, recording }, { theme, width }) {
    const rows = stripOf(recording, width);
    const room = (STRIP_HEIGHT - MATCH_MARK_HEIGHT) / rows.length;
    const deepest = recording.lanes.reduce((most, { depth }) => Math.max(most, depth), 0);
    rows.forEach((nodes, row) => {
      nodes.forEach((node, x) => {
        if (!node) return;
        const height = Math.max((room - 1) * Math.sqrt(recording.depths[node] / deepest), 2);
        context.fillStyle = swatchOf(profile, theme, metric.vivid[profile.frameOf[node]]).fill;
        context.fillRect(x, MATCH_MARK_HEIGHT + row * room, 1, height);
      });
    });
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {TimeView} view
   * @param {Chart} chart
   */
  paintMatches(context, view, { theme, width }) {
    const { start, end } = view.recording;
    const xOf = (/** @type {number} */ time) =>
      Math.floor(((time - start) / (end - start)) * width);
    const marked = new Uint8Array(width);
    for (const call of view.matches()) marked.fill(1, xOf(call.start), xOf(call.end) + 1);
    context.fillStyle = theme.ink;
    marked.forEach((isMarked, x) => isMarked && context.fillRect(x, 0, 1, MATCH_MARK_HEIGHT - 1));
  }

  /**
   * @param {TimeView} view
   * @param {Chart} chart
   */
  paintStrip(view, chart) {
    const sources = [view.recording, view.matching, chart.theme.dark, chart.width];
    if (sources.every((source, place) => source === this.painted[place])) return;
    this.painted = sources;
    this.strip.width = chart.width;
    this.strip.height = STRIP_HEIGHT;
    const context = /** @type {CanvasRenderingContext2D} */ (this.strip.getContext("2d"));
    this.paintLanes(context, view, chart);
    this.paintMatches(context, view, chart);
  }

  /** @param {Chart} chart */
  show(chart) {
    const { view, width } = chart;
    byId("ruler").hidden = !(view instanceof TimeView);
    if (!(view instanceof TimeView)) return;
    const { start, end, markers } = view.recording;
    const percent = (/** @type {number} */ length) => `${(100 * length) / (end - start)}%`;
    byId("ruler").style.width = `${width - 1}px`;
    byId("window").style.left = percent(view.range.from - start);
    byId("window").style.width = percent(view.range.to - view.range.from);
    byId("markers").hidden = markers.length === 0;
    showAlong("markers", markersOf(view, width), width);
    const ticks = ticksOf(view, width).filter(({ x }) => x < width - TICK_GAP * 0.75);
    showAlong("axis", ticks, width);
    this.paintStrip(view, chart);
  }
}
