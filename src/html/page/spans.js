// What one lane of a flame chart shows of a range of time. The lane is probed once in each pixel,
// so the work follows the chart's size and not the recording's. A call that is wide enough gets its
// exact box. Shorter ones get, as in src/kind/flame_chart/lane_boxes.c, a box for each stretch in
// which one function has more of its caller's time than any other.

/** In px. */
const NARROWEST_CALL = 2;
const NARROWEST_CALLER = 3;
/** Shorter outermost calls and pauses would be a row of stripes, with no room for a name. */
const NARROWEST_OUTERMOST = 6;
/** In probes: what it costs to start another box, and what each gives to drawing none. */
const COST_OF_A_CHANGE = 4;
const GAIN_OF_NONE = 0.2;
/** Its multiples fall evenly, so the probes never keep step with a loop in the program. */
const GOLDEN_RATIO = 0.6180339887;

/**
 * @typedef {{ from: number, to: number }} Period
 *
 * @typedef {Call & { share: ?number }} Span
 * One call, or if it has a `share` of the time, a stretch of short ones.
 *
 * @typedef {Span & { first: number, after: number }} ProbedSpan  with the probes that lie in it
 * @typedef {{ node: number, score: number, first: number, before: ?Candidate }} Candidate
 */

class Probes {
  /**
   * Their places are multiples of a pixel's time, so that panning changes no box.
   * @param {Profile} profile
   * @param {Lane} lane
   * @param {Period} range
   * @param {number} width
   */
  constructor(profile, lane, { from, to }, width) {
    this.profile = profile;
    this.lane = lane;
    this.step = (to - from) / width;
    this.offset = Math.floor(from / this.step);
    /** The slice that each probe met, or -1 if nothing ran in its pixel. */
    this.slices = new Int32Array(width + 1).fill(-1);
    /** The time in which anything ran there. */
    this.busy = new Float64Array(width + 1);
    for (let probe = 0, before = busyUntil(lane, this.timeOf(0)); probe <= width; probe++) {
      const busy = (this.busy[probe] = busyUntil(lane, this.timeOf(probe + 1)) - before);
      const part = (((this.offset + probe) % 4096) * GOLDEN_RATIO) % 1;
      if (busy > this.step * 1e-9) this.slices[probe] = sliceAt(lane.busy, before + part * busy);
      before += busy;
    }
  }

  /** @param {number} probe */
  timeOf(probe) {
    return (this.offset + probe) * this.step;
  }

  /**
   * By depth and then by probe, the node of the stack that it met; 0 beyond the stack's end.
   * @param {Uint32Array} depths
   * @param {number} deepest
   */
  stacks(depths, deepest) {
    const rows = Array.from({ length: deepest + 1 }, () => new Uint32Array(this.slices.length));
    this.slices.forEach((slice, probe) => {
      for (let node = this.lane.nodes[slice]; node; node = this.profile.parent[node]) {
        if (depths[node] <= deepest) rows[depths[node]][probe] = node;
      }
    });
    return rows;
  }

  /** @returns {ProbedSpan[]} the stretches between long pauses, as calls of the root */
  roots() {
    const { lane, slices } = this;
    const roots = [];
    for (let first = 0, after = 0; first < slices.length; first = ++after) {
      if (slices[first] < 0) continue;
      for (let probe = first; probe < after + NARROWEST_OUTERMOST; probe++) {
        if (slices[probe] >= 0) after = probe + 1;
      }
      const [start, end] = [this.timeOf(first), this.timeOf(after)];
      roots.push({ lane, node: 0, start, end, share: null, first, after });
    }
    return roots;
  }

  /**
   * The call that a probe met, if it is wide enough for a box of its own.
   * @param {Uint32Array} row
   * @param {number} first
   * @returns {?ProbedSpan}
   */
  wideCallAt(row, first) {
    if (!row[first] || row[first + 1] !== row[first]) return null;
    const { lane, node, start, end } = callAround(
      this.profile,
      this.lane,
      row[first],
      this.slices[first],
    );
    const narrowest = this.profile.parent[node] ? NARROWEST_CALL : NARROWEST_OUTERMOST;
    if (end - start < narrowest * this.step) return null;
    let after = first + 1;
    while (row[after] === node && lane.starts[this.slices[after]] < end) after++;
    return { lane, node, start, end, share: null, first, after };
  }

  /**
   * The choice of callees that most probes agree with, found as by Viterbi; the last one first.
   * @param {Uint32Array} row
   * @param {ProbedSpan} caller
   */
  dominantCallees(row, caller) {
    const { first, after } = caller;
    /** @type {Map<number, Candidate>} */
    const candidates = new Map();
    /** @type {Candidate} */
    let best = { node: 0, score: 0, first, before: null };
    for (let probe = first; probe < after; probe++) {
      const met = this.lane.nodes[this.slices[probe]];
      const isInCaller = met >= caller.node && met < this.profile.end[caller.node];
      if (!isInCaller) continue;
      const leader = best;
      const least = leader.score - COST_OF_A_CHANGE;
      for (const node of row[probe] ? [0, row[probe]] : [0]) {
        let candidate = candidates.get(node) ?? { node, score: 0, first, before: null };
        if (candidate.score < least)
          candidate = { node, score: least, first: probe, before: leader };
        candidate.score += node ? 1 : GAIN_OF_NONE;
        candidates.set(node, candidate);
        if (candidate.score > best.score) best = candidate;
      }
    }
    return best;
  }

  /**
   * @param {Uint32Array} row
   * @param {ProbedSpan} caller  or a part of it that holds no wide call
   * @returns {ProbedSpan[]}
   */
  shortCallsOn(row, caller) {
    const spans = [];
    /** @type {?Candidate} */
    let chosen = this.dominantCallees(row, caller);
    for (let limit = caller.after; chosen; limit = chosen.first, chosen = chosen.before) {
      const { node } = chosen;
      if (!node) continue;
      const first = row.indexOf(node, chosen.first);
      const after = row.lastIndexOf(node, limit - 1) + 1;
      let busy = 0;
      for (let probe = first; probe < after; probe++) {
        if (row[probe] === node) busy += this.busy[probe];
      }
      const share = Math.min(busy / ((after - first) * this.step), 1);
      const start = Math.max(this.timeOf(first), caller.start);
      const end = Math.min(this.timeOf(after), caller.end);
      if (end > start) spans.push({ lane: this.lane, node, start, end, share, first, after });
    }
    return spans.reverse();
  }

  /**
   * @param {Uint32Array} row
   * @param {ProbedSpan} caller
   */
  calleesOf(row, caller) {
    if (caller.node && caller.after - caller.first < NARROWEST_CALLER) return [];
    if (caller.share !== null) return this.shortCallsOn(row, caller);
    const spans = [];
    const { lane, node } = caller;
    let { first, start } = caller;
    /** @type {(after: number, end: number) => ProbedSpan[]} */
    const shortCallsUpTo = (after, end) =>
      after > first
        ? this.shortCallsOn(row, { lane, node, start, end, share: null, first, after })
        : [];
    for (let probe = first; probe < caller.after; probe = Math.max(probe + 1, first)) {
      const call = this.wideCallAt(row, probe);
      if (!call) continue;
      spans.push(...shortCallsUpTo(probe, call.start), call);
      first = call.after;
      start = call.end;
    }
    return spans.concat(shortCallsUpTo(caller.after, caller.end));
  }

  /**
   * The spans of each row, from the outermost calls on.
   * @param {Uint32Array} depths
   * @param {number} deepest
   * @returns {Span[][]}
   */
  rows(depths, deepest) {
    let spans = this.roots();
    return this.stacks(depths, deepest)
      .slice(1)
      .map((row) => (spans = spans.flatMap((caller) => this.calleesOf(row, caller))));
  }
}
