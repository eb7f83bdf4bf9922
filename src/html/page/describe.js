// What a box or a view is, in words.

/**
 * @param {TimeView} view
 * @param {Span} span
 */
function describeSpan(view, { lane, node, start, end, share }) {
  const { profile, metric, recording } = view;
  if (!node) return [laneTitle(view, lane), `total ${showAmount(metric.after.unit, lane.weight)}`];
  const { full, source } = profile.frames[profile.frameOf[node]];
  const about = share !== null || (recording.hasClock && recording.isSampled) ? "about " : "";
  return [
    full,
    ...(source ? [source] : []),
    ...(share === null ? [] : [`in short calls, ${showShare(share)} of the time`]),
    `start ${view.showMoment(start, (end - start) / 100)}`,
    `length ${about}${view.showLength(end - start)}`,
  ];
}

/**
 * The lines of a tooltip.
 * @param {View} view
 * @param {Place} place
 */
function describePlace(view, { tree, branch, bunch, span }) {
  if (bunch) return [bunchName(bunch), "click to open"];
  if (span && view instanceof TimeView) return describeSpan(view, span);
  const { profile, metric } = view;
  const { after, diff } = metric;
  /** @type {(part: string, from: number, to: number, change?: string) => string} */
  const line = (part, from, to, change) =>
    diff
      ? `${part} ${showSides(diff, from, to)} (${change ?? showDifference(diff, from, to)})`
      : `${part} ${showAmount(after.unit, to)} (${showShare(shareOf(after, to))})`;
  const { full, source } = profile.frames[branch.frame] ?? { full: "all", source: "" };
  const lines = source ? [full, source] : [full];
  // What ends at a caller in a reversed tree is not that caller's own cost.
  if (!isReversed(tree) && !profile.settings.reversed) {
    const before = diff ? sumOver(branch.nodes, diff.before.self) : 0;
    lines.push(line("self", before, sumOver(branch.nodes, after.self)));
  }
  const change = diff ? showMarkedChange(diff, branch) : undefined;
  const effect = diff?.tests?.effects[profile.frames[branch.frame]?.function];
  if (diff && effect?.p)
    lines.push(`the function's blame ${showInterval(diff, effect)} (p ${effect.p})`);
  return [...lines, line("total", branch.before, branch.after, change)];
}

/** @param {TimeView} view */
function describeRange(view) {
  const { from, to } = view.range;
  const [start, end] = [from, to].map((time) => view.showMoment(time, (to - from) / 100));
  const order = view.recording.hasClock ? "" : " in the order of the input, which has no clock";
  const range = `From ${start} to ${end} (${view.showLength(to - from)})${order}.`;
  return `${range} Where calls are too short to draw, a paler box names the one with most time.`;
}

/**
 * What the view shows, where that is not simply the whole profile.
 * @param {View} view
 */
function describeView(view) {
  const { profile, metric, state, subject } = view;
  const [{ tree, branch, bunch }] = view.zooms;
  const sentences = [];
  if (subject >= 0) {
    const whose = view.zooms.length === 2 ? "callers, above, and the callees, below," : tree.kind;
    sentences.push(`The ${whose} of ${profile.frames[subject].labels[0]}.`);
  } else if (tree.kind === "reversed") {
    if (state.of) sentences.push(`${state.of} has no cost in ${metric.packed.name}.`);
    sentences.push("All self cost by function, with the callers below.");
  }
  if (view instanceof TimeView) {
    sentences.push(describeRange(view));
  } else if (view.isZoomed()) {
    const name = profile.frames[branch.frame]?.labels[0] ?? "all";
    sentences.push(`Zoomed in on ${bunch ? `${bunchName(bunch)} of ` : ""}${name}.`);
  }
  if (profile.guesses.includes(1))
    sentences.push("Hatched: a guess, which the call graph does not prove.");
  if (state.libraries) sentences.push("Libraries are folded into the calls that lead to them.");
  if (metric.diff?.tests) sentences.push("Only significant changes have a colour and a figure.");
  if (metric.diff)
    sentences.push("Width is the larger of before and after. Underlined: new or gone.");
  return sentences.join(" ");
}
