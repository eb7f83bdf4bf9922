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

/** @typedef {(frame: number) => number} Cost  a function's, by any of its frames */

/**
 * @param {Side} side
 * @param {string} part  self or total
 * @returns {Cost}
 */
function costOf({ costs }, part) {
  return (frame) => costs[2 * frame + Number(part === "total")];
}

/**
 * A column that a narrow page does without.
 * @param {string} key
 * @param {string} heading
 * @param {Cost} cost
 * @param {(weight: number) => string} show
 * @returns {Column}
 */
function extraColumn(key, heading, cost, show) {
  const content = (/** @type {number} */ frame) => [show(cost(frame))];
  return { key, heading, className: "figure wide-only", value: cost, content };
}

/**
 * @param {Side} side
 * @param {string} part
 */
function costColumns(side, part) {
  const cost = costOf(side, part);
  const amount = extraColumn(part, part, cost, (weight) => showWeight(side.unit, weight));
  const share = extraColumn(`${part}-share`, "%", cost, (weight) =>
    showShare(shareOf(side, weight)),
  );
  return [{ ...amount, className: "figure" }, share];
}

/**
 * The change, and then the two sides.
 * @param {Diff} diff
 * @param {string} part  self, total or blame
 * @param {string[]} names  of the sides
 * @returns {Column[]}
 */
function changeColumns(diff, part, names) {
  const { before, after, blameBefore, blameAfter } = diff;
  /** @type {Cost[]} */
  const [from, to] =
    part === "blame"
      ? [(frame) => blameBefore[frame], (frame) => blameAfter[frame]]
      : [costOf(before, part), costOf(after, part)];
  return [
    {
      key: part,
      heading: `${part} change`,
      className: "figure",
      value: (frame) => Math.abs(changeOf(diff, from(frame), to(frame)).amount),
      content: (frame) => [showDifference(diff, from(frame), to(frame))],
    },
    extraColumn(`${part}-before`, names[0], from, (weight) => showSide(diff, before, weight)),
    extraColumn(`${part}-after`, names[1], to, (weight) => showSide(diff, after, weight)),
  ];
}

/**
 * Only the functions that were tested have these figures. The significant ones come first.
 * @param {Profile} profile
 * @param {Diff} diff
 * @param {Tests} tests
 * @returns {Column[]}
 */
function testColumns({ frames }, diff, { effects }) {
  const whole = diff.before.total[0] + diff.after.total[0];
  /** @type {(key: string, heading: string, show: (effect: Effect) => string) => Column} */
  const column = (key, heading, show) => ({
    key,
    heading,
    className: key === "p" ? "figure wide-only" : "figure",
    value: (frame) => {
      const effect = effects[frames[frame].function];
      return effect ? Math.abs(effect.change) + (effect.significant ? whole : 0) : -1;
    },
    content: (frame) => {
      const effect = effects[frames[frame].function];
      return effect ? [show(effect)] : [];
    },
  });
  return [
    column("blame", "blame change", ({ change }) => showChange(diff.after.unit, change)),
    column("interval", "95% interval", (effect) => showInterval(diff, effect)),
    column("p", "p", ({ p }) => p),
  ];
}

/**
 * The columns before the function's name. With no libraries, blame is self cost.
 * @param {View} view
 */
function figureColumns({ profile, metric: { after, diff } }) {
  if (!diff) return [...costColumns(after, "self"), ...costColumns(after, "total")];
  const [blame, self, total] = ["blame", "self", "total"].map((part) =>
    changeColumns(diff, part, profile.settings.sideNames),
  );
  if (diff.tests) return [...testColumns(profile, diff, diff.tests), ...blame.slice(1)];
  const isBlamed = diff.blameAfter.some((weight, frame) => weight > costOf(after, "self")(frame));
  return isBlamed ? [...blame, self[0], ...total] : [...self, ...total];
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
      ...figureColumns(view),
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
