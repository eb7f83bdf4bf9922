// The table of functions.

const FIRST_ROWS = 25;

/**
 * @typedef {object} Column
 * @property {string} key
 * @property {string} heading
 * @property {string} className
 * @property {(frame: number) => number | string} value  what it sorts by; large numbers come first
 * @property {(frame: number) => (string | Node)[]} content
 */

/**
 * The columns for self cost, at offset 0 among a side's costs, or for total cost, at 1.
 * @param {Metric} metric
 * @param {number} offset
 * @returns {Column[]}
 */
function costColumns({ after, diff }, offset) {
  const part = offset ? "total" : "self";
  /** @type {(side: Side, frame: number) => number} */
  const cost = (side, frame) => side.costs[2 * frame + offset];
  /** @type {(key: string, heading: string, side: Side, show: (weight: number) => string) => Column} */
  const extra = (key, heading, side, show) => ({
    key: `${part}-${key}`,
    heading,
    className: "figure wide-only",
    value: (frame) => cost(side, frame),
    content: (frame) => [show(cost(side, frame))],
  });
  if (!diff) {
    const amount = extra("", part, after, (weight) => showWeight(after.unit, weight));
    const share = extra("share", "%", after, (weight) => showShare(shareOf(after, weight)));
    return [{ ...amount, key: part, className: "figure" }, share];
  }
  const { before } = diff;
  return [
    {
      key: part,
      heading: `${part} change`,
      className: "figure",
      value: (frame) => Math.abs(changeOf(diff, cost(before, frame), cost(after, frame)).amount),
      content: (frame) => [showDifference(diff, cost(before, frame), cost(after, frame))],
    },
    extra("before", "before", before, (weight) => showSide(diff, before, weight)),
    extra("after", "after", after, (weight) => showSide(diff, after, weight)),
  ];
}

/**
 * @param {Diff} diff
 * @returns {Column}
 */
function markColumn({ marks }) {
  return {
    key: "mark",
    heading: "mark",
    className: "mark",
    value: (frame) => marks[frame],
    content: (frame) => [MARKS[marks[frame]]],
  };
}

/**
 * @param {Profile} profile
 * @returns {Column}
 */
function sourceColumn({ frames, functions }) {
  return {
    key: "source",
    heading: "source",
    className: "source quiet wide-only",
    value: (frame) => frames[frame].source,
    content: (frame) => {
      const all = (functions.get(frames[frame].function) ?? []).map((id) => frames[id]);
      const located = all.filter(({ source }) => source).sort((a, b) => a.rank - b.rank);
      return located.flatMap((each) => [", ", sourceOf(each)]).slice(1);
    },
  };
}

class FunctionTable {
  /**
   * @param {(sort: string) => void} sortBy
   * @param {(frame: Frame) => void} choose
   */
  constructor(sortBy, choose) {
    this.sortBy = sortBy;
    this.choose = choose;
    this.shown = FIRST_ROWS;
  }

  /**
   * @param {View} view
   * @param {Theme} theme
   * @returns {Column}
   */
  nameColumn({ profile, metric }, theme) {
    return {
      key: "name",
      heading: "function",
      className: "name",
      value: (id) => profile.frames[id].full,
      content: (id) => {
        const frame = profile.frames[id];
        const colour = swatch(swatchOf(profile, theme, metric.colours[id]).fill);
        const choose = () => this.choose(frame);
        return [button(`function ${frame.handle}`, null, choose, colour, frame.full)];
      },
    };
  }

  /**
   * Lists the functions that have any cost; if some are picked out, only those.
   * @param {View} view
   * @param {Theme} theme
   */
  show(view, theme) {
    const { profile, metric, matching, state } = view;
    const columns = [
      ...costColumns(metric, 0),
      ...costColumns(metric, 1),
      this.nameColumn(view, theme),
      ...(metric.diff ? [markColumn(metric.diff)] : []),
      sourceColumn(profile),
    ];
    const sorted = columns.find(({ key }) => key === state.sort.replace(/^-/, "")) ?? columns[0];
    const backwards = state.sort.startsWith("-");
    const descending = (typeof sorted.value(0) === "number") !== backwards;
    const rows = [...profile.functions.values()]
      .filter((ids) => !matching || ids.some((id) => matching.matches[id]))
      .filter(([frame]) => weightOfFunction(metric, frame) > 0)
      .map(([frame]) => ({ frame, value: sorted.value(frame) }));
    rows.sort((a, b) => {
      if (a.value === b.value) return 0;
      return a.value < b.value === descending ? 1 : -1;
    });

    const headings = columns.map((column) => {
      const next = column === sorted && !backwards ? `-${column.key}` : column.key;
      const sorter = button(`sort ${column.key}`, null, () => this.sortBy(next), column.heading);
      return element("th", column.className, sorter);
    });
    const order = descending ? "descending" : "ascending";
    headings[columns.indexOf(sorted)].setAttribute("aria-sort", order);
    byId("headings").replaceChildren(...headings);

    const body = document.createDocumentFragment();
    for (const { frame } of rows.slice(0, this.shown)) {
      const cells = columns.map((each) => element("td", each.className, ...each.content(frame)));
      body.append(element("tr", "", ...cells));
    }
    byId("functions").replaceChildren(body);
    byId("more").hidden = rows.length <= this.shown;
    byId("more-button").textContent = `show more of ${grouped(rows.length, 0)}`;
  }

  /**
   * The focus goes on to the first new row.
   * @param {View} view
   * @param {Theme} theme
   */
  showMore(view, theme) {
    const first = this.shown;
    this.shown *= 4;
    this.show(view, theme);
    byId("functions").querySelectorAll("button")[first]?.focus({ preventScroll: true });
  }
}
