// The view of a flame chart: a range of time, in lanes. Nothing here touches the document.

/** The shortest range, in the recording's unit. */
const SHORTEST_RANGE = 10;
/** A range's ends are rounded to about this part of its length, to keep the address short. */
const RANGE_PRECISION = 1e-3;
/** What is left on each side of a call that was zoomed in on, as a part of its length. */
const CALL_MARGIN = 0.04;
const ZOOM_STEP = 2;

/**
 * A whole time as the address and --from have it.
 * @param {Recording} recording
 * @param {number} time
 */
function spellTime({ hasClock }, time) {
  return hasClock ? `${(time / 1e9).toFixed(9).replace(/\.?0+$/, "")}s` : String(time);
}

/**
 * @param {string} text
 * @param {number} otherwise
 */
function readTime(text, otherwise) {
  const time = Math.round(parseFloat(text) * (text.endsWith("s") ? 1e9 : 1));
  return Number.isFinite(time) ? time : otherwise;
}

/**
 * The range after it has grown by `factor` around the point at `part` of its length.
 * @param {Period} range
 * @param {number} factor
 * @param {number} [part]
 */
function scaledRange({ from, to }, factor, part = 0.5) {
  const length = Math.max((to - from) * factor, SHORTEST_RANGE);
  const start = from + part * (to - from - length);
  return { from: start, to: start + length };
}

/**
 * @param {Period} range
 * @param {number} part  of its length
 */
function shiftedRange({ from, to }, part) {
  return { from: from + part * (to - from), to: to + part * (to - from) };
}

/** @type {(recording: Recording) => WeakMap<Uint8Array, Call[]>} */
const searchesOf = remembered(() => new WeakMap());

class TimeView extends View {
  /**
   * @param {Profile} whole
   * @param {State} state
   * @param {View} [earlier]
   */
  constructor(whole, state, earlier) {
    super(whole, { ...state, zoom: "", thin: "" }, earlier);
    this.recording = /** @type {Recording} */ (this.metric.recording);
    const { start, end, lanes } = this.recording;
    const from = Math.max(readTime(state.from, start), start);
    const to = Math.min(readTime(state.to, end), end);
    /** @type {Period} */
    this.range = from < to ? { from, to } : { from: start, to: end };
    this.shut = new Set(state.shut.split(".").map((number) => lanes[Number(number) - 1]));
  }

  /**
   * The part of a state that shows a range, or the nearest one within the recording.
   * @param {Period} range
   */
  zoomTo({ from, to }) {
    const { recording } = this;
    const unit = 10 ** Math.max(Math.floor(Math.log10((to - from) * RANGE_PRECISION)), 0);
    const rounded = (/** @type {number} */ time) => Math.round(time / unit) * unit;
    const length = Math.max(rounded(to - from), 1);
    if (length + unit / 2 >= recording.end - recording.start) return NO_ZOOM;
    const start = Math.min(Math.max(rounded(from), recording.start), recording.end - length);
    return {
      ...NO_ZOOM,
      from: spellTime(recording, start),
      to: spellTime(recording, start + length),
    };
  }

  /** @param {Lane} lane */
  isShut(lane) {
    return this.shut.has(lane) && this.currentMatch()?.lane !== lane;
  }

  /**
   * A lane's title shuts or opens it.
   * @param {Place} place
   */
  zoomFor({ span }) {
    if (!span) return NO_ZOOM;
    if (!span.node) {
      const staysShut = (/** @type {Lane} */ lane) => this.shut.has(lane) !== (lane === span.lane);
      const numbers = this.recording.lanes.flatMap((lane, place) =>
        staysShut(lane) ? place + 1 : [],
      );
      return { shut: numbers.join(".") };
    }
    return this.zoomTo(scaledRange({ from: span.start, to: span.end }, 1 + 2 * CALL_MARGIN));
  }

  zoomOut() {
    return this.zoomTo(scaledRange(this.range, ZOOM_STEP));
  }

  isZoomed() {
    return this.range.from > this.recording.start || this.range.to < this.recording.end;
  }

  /**
   * @param {Span} span
   * @param {number} width
   * @returns {Box}
   */
  boxOf(span, width) {
    const branch = newBranch(span.node ? this.profile.frameOf[span.node] : -1, null);
    branch.nodes = [span.node];
    const left = this.xOf(span.start, width);
    const right = Math.max(this.xOf(span.end, width), left + 1);
    return { tree: this.trees[0], branch, bunch: null, span, offset: 0, left, right };
  }

  /**
   * Where a time lies, in px.
   * @param {number} time
   * @param {number} width
   */
  xOf(time, width) {
    const { from, to } = this.range;
    return Math.round(Math.min(Math.max((time - from) / (to - from), 0), 1) * width);
  }

  /**
   * @param {Span[]} spans
   * @param {number} width
   * @returns {Box[]}
   */
  boxesOf(spans, width) {
    const { from, to } = this.range;
    return spans
      .filter(({ start, end }) => end > from && start < to)
      .map((span) => this.boxOf(span, width));
  }

  /**
   * Each lane has a row for its title, and then as many as it ever needs, so that none moves. Only
   * the rows in sight have their boxes, and those of the match.
   * @param {Geometry} geometry
   * @param {Sight} sight
   */
  arrange({ width }, sight) {
    const { lanes, depths, start, end } = this.recording;
    const match = this.currentMatch();
    /** @type {Box[][]} */
    const rows = [];
    for (const lane of lanes) {
      const top = rows.length;
      rows.push(this.boxesOf([{ lane, node: 0, start, end, share: null }], width));
      if (this.isShut(lane)) continue;
      const inSight = top + lane.depth >= sight.first ? sight.end - top : 0;
      const wanted = Math.max(inSight, match?.lane === lane ? depths[match.node] : 0);
      const probes = wanted > 0 ? new Probes(this.profile, lane, this.range, width) : null;
      const spans = probes?.rows(depths, Math.min(wanted, lane.depth)) ?? [];
      for (let row = 0; row < lane.depth; row++) rows.push(this.boxesOf(spans[row] ?? [], width));
    }
    return { rows, base: 0 };
  }

  /** The calls that match, in order. */
  matches(matches = this.matching?.matches) {
    if (!matches) return [];
    const searches = searchesOf(this.recording);
    const calls = searches.get(matches) ?? matchingCalls(this.profile, this.recording, matches);
    searches.set(matches, calls);
    return calls;
  }

  /** @param {Uint8Array} matches */
  shows(matches) {
    const { from, to } = this.range;
    return this.matches(matches).some(({ start, end }) => end > from && start < to);
  }

  /** @returns {Call | undefined} */
  currentMatch() {
    return this.matches()[Number(this.state.match) - 1];
  }

  /**
   * The part of a state that goes on by some matches, and from the last to the first.
   * @param {number} steps
   */
  stepBy(steps) {
    const { length } = this.matches();
    if (!this.currentMatch()) return { match: "" };
    return { match: String(((Number(this.state.match) - 1 + steps + length) % length) + 1) };
  }

  /** The number of the longest match in the range, or else of the longest of all. */
  longestMatch() {
    const { from, to } = this.range;
    const whole = this.recording.end - this.recording.start;
    let [best, most] = [0, -1];
    this.matches().forEach(({ start, end }, place) => {
      const merit = end - start + (end > from && start < to ? whole : 0);
      if (merit > most) [best, most] = [place + 1, merit];
    });
    return best;
  }

  matchInView() {
    const match = this.currentMatch();
    if (!match) return null;
    const share = (match.end - match.start) / (this.range.to - this.range.from);
    return { ...this.boxOf({ ...match, share: null }, 0), share };
  }

  /**
   * The range keeps its length if it can, and moves only if it must.
   * @param {number} share
   * @returns {Partial<State>}
   */
  reveal(share) {
    const number = this.currentMatch() ? Number(this.state.match) : this.longestMatch();
    if (number === 0) return { match: "" };
    const { start, end } = this.matches()[number - 1];
    const { from, to } = this.range;
    const match = String(number);
    if (start >= from && end <= to && end - start >= share * (to - from)) return { match };
    const fitting = Math.max((to - from) / (end - start), 1 + 2 * CALL_MARGIN);
    const factor = fitting * share <= 1 ? fitting : 1 / Math.max(share, REVEALED_SHARE);
    return { match, ...this.zoomTo(scaledRange({ from: start, to: end }, factor)) };
  }

  /**
   * A moment, with the digits that tell it from one that is `apart` later.
   * @param {number} time
   * @param {number} apart
   */
  showMoment(time, apart) {
    if (!this.recording.hasClock) return showWeight(this.metric.after.unit, Math.round(time));
    const power = Math.min(Math.floor(Math.log10(Math.max(this.range.to, 1e3)) / 3), 3) * 3;
    const decimals = Math.min(Math.max(Math.ceil(power - Math.log10(apart) - 1e-9), 0), power);
    return `${grouped(time / 10 ** power, time ? decimals : 0)} ${TIME_UNITS[power / 3]}`;
  }

  /** @param {number} length */
  showLength(length) {
    const whole = Math.round(length);
    return this.recording.hasClock
      ? showDuration(whole)
      : showAmount(this.metric.after.unit, whole);
  }
}

/**
 * @param {Profile} profile
 * @param {State} state
 * @param {View} [earlier]  whose trees and matches may serve again
 */
function newView(profile, state, earlier) {
  return new (state.view === TIME_ORDER ? TimeView : View)(profile, state, earlier);
}
