// Zooms and pans a flame chart: by dragging, pinching, the wheel and keys.

/** A pointer that moves by more px than this drags, and does not click. */
const SLACK = 4;
/** The wheel's px that zoom by a factor of e. A pinch on a touchpad comes as many small turns. */
const WHEEL_PER_ZOOM = 100;
const LARGEST_TURN = 40;
/** How far a key pans, as a part of the range. */
const PAN_STEP = 0.2;

/**
 * @typedef {{ x: number, y: number, spread: number }} Grip
 * The middle of the pointers that are down, and their distance; `x` is a part of the width.
 */

/**
 * @param {HTMLElement} target
 * @param {number} clientX
 */
function partOfWidth(target, clientX) {
  const { left, width } = target.getBoundingClientRect();
  return (clientX - left) / width;
}

/**
 * Tells of drags by one pointer or two. The click that ends a drag is swallowed.
 * @param {HTMLElement} target
 * @param {(start: Grip) => ?((now: Grip) => void)} begin  gives what follows the drag, if any may
 */
function listenToDrags(target, begin) {
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  /** @type {ReturnType<typeof begin>} */
  let follow = null;
  let dragged = false;
  const grip = () => {
    const [first, second = first] = pointers.values();
    const x = partOfWidth(target, (first.clientX + second.clientX) / 2);
    const spread = Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
    return { x, y: first.clientY, spread: Math.max(spread, 1) };
  };
  target.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    dragged = pointers.size > 0;
    pointers.set(event.pointerId, event);
    follow = begin(grip());
  });
  addEventListener("pointermove", (event) => {
    const down = pointers.get(event.pointerId);
    if (!down || !follow) return;
    dragged ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > SLACK;
    if (!dragged) return;
    pointers.set(event.pointerId, event);
    follow(grip());
  });
  const release = (/** @type {PointerEvent} */ event) => {
    if (pointers.delete(event.pointerId)) follow = pointers.size ? begin(grip()) : null;
  };
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
  target.addEventListener("click", (event) => dragged && event.stopImmediatePropagation());
}

/**
 * The moment under the pointers stays under them.
 * @param {Explorer} explorer
 * @param {Grip} start
 */
function dragChart(explorer, start) {
  const { view, chart } = explorer;
  if (!(view instanceof TimeView)) return null;
  const { scrollTop } = chart.scroller;
  return (/** @type {Grip} */ now) => {
    const scaled = scaledRange(view.range, start.spread / now.spread, start.x);
    chart.scroller.scrollTop = scrollTop + start.y - now.y;
    explorer.glide(() => shiftedRange(scaled, start.x - now.x));
  };
}

/**
 * A drag that starts in the window moves it, and any other marks a new one.
 * @param {Explorer} explorer
 * @param {Grip} start
 */
function dragOverview(explorer, start) {
  const { view } = explorer;
  if (!(view instanceof TimeView)) return null;
  const { range, recording } = view;
  const timeAt = (/** @type {Grip} */ { x }) =>
    recording.start + Math.min(Math.max(x, 0), 1) * (recording.end - recording.start);
  const first = timeAt(start);
  const moves = view.isZoomed() && first >= range.from && first <= range.to;
  return (/** @type {Grip} */ now) => {
    const last = timeAt(now);
    const marked = { from: Math.min(first, last), to: Math.max(first, last) };
    const moved = shiftedRange(range, (last - first) / (range.to - range.from));
    explorer.glide(() => (moves ? moved : scaledRange(marked, 1)));
  };
}

/**
 * Over the chart a plain turn of the wheel scrolls, as anywhere on a page.
 * @param {Explorer} explorer
 * @param {WheelEvent} event
 * @param {boolean} zooms  whether a plain turn does
 */
function onWheel(explorer, event, zooms) {
  if (!(explorer.view instanceof TimeView)) return;
  const { canvas, width } = explorer.chart;
  const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
  if (sideways) {
    explorer.glide((range) => shiftedRange(range, (event.deltaX || event.deltaY) / width));
  } else if (zooms || event.ctrlKey || event.metaKey) {
    const turn = Math.min(Math.max(event.deltaY, -LARGEST_TURN), LARGEST_TURN);
    const part = partOfWidth(canvas, event.clientX);
    explorer.glide((range) => scaledRange(range, Math.exp(turn / WHEEL_PER_ZOOM), part));
  } else {
    return;
  }
  event.preventDefault();
}

/**
 * An arrow pans when the cursor can go no further.
 * @param {Explorer} explorer
 * @param {KeyboardEvent} event
 * @returns {boolean} whether the key had a meaning
 */
function onTimeKey(explorer, { key, shiftKey }) {
  const { chart } = explorer;
  const { left, right } = chart.cursorBox();
  const part = (left + right) / 2 / chart.width;
  const pan = { a: -1, d: 1, ArrowLeft: -1, ArrowRight: 1 }[key];
  const zoom = { "+": -1, "=": -1, w: -1, "-": 1, s: 1 }[key];
  const step = { n: 1, N: -1 }[key];
  if (pan && key.startsWith("Arrow") && !shiftKey && chart.moveCursor(key)) return true;
  if (pan) explorer.glide((range) => shiftedRange(range, pan * PAN_STEP));
  if (zoom) explorer.glide((range) => scaledRange(range, ZOOM_STEP ** zoom, part));
  if (step) explorer.stepThroughMatches(step);
  return Boolean(pan ?? zoom ?? step);
}

/** @param {Explorer} explorer */
function listenToGestures(explorer) {
  const { canvas } = explorer.chart;
  const overview = byId("overview");
  listenToDrags(canvas, (start) => dragChart(explorer, start));
  listenToDrags(overview, (start) => dragOverview(explorer, start));
  canvas.addEventListener("wheel", (event) => onWheel(explorer, event, false));
  byId("ruler").addEventListener("wheel", (event) => onWheel(explorer, event, true));
  overview.addEventListener("click", (event) => {
    if (!(explorer.view instanceof TimeView)) return;
    const { start, end } = explorer.view.recording;
    const middle = start + partOfWidth(overview, event.clientX) * (end - start);
    explorer.glide(({ from, to }) => ({
      from: middle - (to - from) / 2,
      to: middle + (to - from) / 2,
    }));
  });
}
