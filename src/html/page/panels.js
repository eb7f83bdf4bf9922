// The parts of the page that are elements: heading, switches, legend and table. Names only ever
// become text nodes.

const TABLE_PAGE = 25;

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(string | Node)} content
 */
function element(tag, className, ...content) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...content);
  return made;
}

/**
 * `key` names the button across redraws, so that it can keep the keyboard's focus.
 * @param {string} key
 * @param {?boolean} pressed
 * @param {() => void} action
 * @param {...(string | Node)} content
 */
function button(key, pressed, action, ...content) {
  const made = element("button", "", ...content);
  made.dataset.key = key;
  if (pressed !== null) made.setAttribute("aria-pressed", String(pressed));
  made.addEventListener("click", action);
  return made;
}

/** @param {string} colour */
function swatch(colour) {
  const made = element("i", "");
  made.style.background = colour;
  return made;
}

/** @param {Heading} heading */
function showHeading({ title, summary, lead, leadName, leadDetail, subtitle, captions }) {
  byId("title").textContent = title;
  byId("summary").textContent = summary;
  const name = element("b", "", leadName ?? "");
  byId("lead").replaceChildren(lead ?? "", " ", name, " ", leadDetail ?? "");
  byId("subtitle").textContent = subtitle;
  byId("captions").replaceChildren(
    ...captions.map(({ text, damage }) => element("p", damage ? "warning" : "quiet", text)),
  );
}

/**
 * @param {string} id
 * @param {string[]} choices
 * @param {string} chosen
 * @param {(choice: string) => void} choose
 */
function showSwitch(id, choices, chosen, choose) {
  byId(id).hidden = choices.length < 2;
  byId(id).replaceChildren(
    ...choices.map((choice) =>
      button(`${id} ${choice}`, choice === chosen, () => choose(choice), choice),
    ),
  );
}

/**
 * @param {Metric} metric
 * @param {(swatch: number) => string} fillOf
 * @param {string} picked
 * @param {(name: string) => void} pick
 */
function showLegend(metric, fillOf, picked, pick) {
  const entries = metric.packed.legend.map(({ name, figure, swatches }, place) => {
    const content = [
      ...swatches.map((id) => swatch(fillOf(id))),
      name,
      " ",
      element("span", "quiet", figure),
    ];
    if (place === 0 || !metric.places?.includes(place)) {
      return element("span", swatches.length === 3 ? "thin" : "", ...content);
    }
    const toggle = () => pick(name === picked ? "" : name);
    return button(`legend ${name}`, name === picked, toggle, ...content);
  });
  byId("legend").replaceChildren(...entries);
}

/**
 * @typedef {object} Column
 * @property {string} key
 * @property {string} heading
 * @property {string} className
 * @property {(frame: number) => number | string} value  what it sorts by
 * @property {(frame: number) => string} text
 */

/**
 * The columns for self cost, at offset 0 among a side's costs, or for total cost, at 1.
 * @param {Profile} profile
 * @param {Metric} metric
 * @param {number} offset
 * @returns {Column[]}
 */
function costColumns(profile, { before, after }, offset) {
  const part = offset ? "total" : "self";
  /** @type {(side: Side, frame: number) => number} */
  const cost = (side, frame) => side.costs[2 * frame + offset];
  /** @type {(key: string, heading: string, side: Side, show: (weight: number) => string) => Column} */
  const extra = (key, heading, side, show) => ({
    key: `${part}-${key}`,
    heading,
    className: "figure wide-only",
    value: (frame) => cost(side, frame),
    text: (frame) => show(cost(side, frame)),
  });
  if (!before) {
    const amount = extra("", part, after, (weight) => showWeight(after, weight));
    const share = extra("share", "%", after, (weight) => showShare(shareOf(after, weight)));
    return [{ ...amount, key: part, className: "figure" }, share];
  }
  const figures = diffFigures(before, after, profile.settings.normalize);
  return [
    {
      key: part,
      heading: `${part} change`,
      className: "figure",
      value: (frame) => Math.abs(figures.amount(cost(before, frame), cost(after, frame))),
      text: (frame) => figures.change(cost(before, frame), cost(after, frame)),
    },
    extra("before", "before", before, (weight) => figures.show(before, weight)),
    extra("after", "after", after, (weight) => figures.show(after, weight)),
  ];
}

class FunctionTable {
  /**
   * @param {Profile} profile
   * @param {(change: Partial<State>) => void} go
   */
  constructor(profile, go) {
    this.profile = profile;
    this.go = go;
    this.shown = TABLE_PAGE;
    /** @type {Map<number, number[]>} each function's frames */
    this.functions = new Map();
    profile.frames.forEach((frame, id) => {
      const frames = this.functions.get(frame.function) ?? [];
      this.functions.set(frame.function, frames);
      frames.push(id);
    });
  }

  /** @param {number} frame */
  sourcesOf(frame) {
    const { frames } = this.profile;
    const sources = this.functions.get(frames[frame].function)?.map((id) => frames[id].source);
    return [...new Set(sources)].filter(Boolean).sort().join(", ");
  }

  /**
   * @param {Metric} metric
   * @returns {Column[]}
   */
  columnsOf(metric) {
    const name = (/** @type {number} */ frame) => this.profile.frames[frame].full;
    const source = (/** @type {number} */ frame) => this.profile.frames[frame].source;
    const sources = (/** @type {number} */ frame) => this.sourcesOf(frame);
    return [
      ...costColumns(this.profile, metric, 0),
      ...costColumns(this.profile, metric, 1),
      { key: "name", heading: "function", className: "name", value: name, text: name },
      {
        key: "source",
        heading: "source",
        className: "source quiet wide-only",
        value: source,
        text: sources,
      },
    ];
  }

  /**
   * @param {Metric} metric
   * @param {string} sort
   * @param {?Uint8Array} matches  by frame; if given, only these are listed
   * @param {(swatch: number) => string} fillOf
   */
  show(metric, sort, matches, fillOf) {
    const columns = this.columnsOf(metric);
    const sorted = columns.find(({ key }) => key === sort.replace(/^-/, "")) ?? columns[0];
    const backwards = sort.startsWith("-");
    const descending = sorted.className.includes("figure") !== backwards;
    const rows = [];
    for (const [frame] of this.functions.values()) {
      const weight = metric.after.costs[2 * frame + 1] + (metric.before?.costs[2 * frame + 1] ?? 0);
      if (weight && (!matches || matches[frame])) rows.push({ frame, value: sorted.value(frame) });
    }
    rows.sort(
      (a, b) => (Number(a.value > b.value) - Number(a.value < b.value)) * (descending ? -1 : 1),
    );

    byId("headings").replaceChildren(
      ...columns.map((column) => {
        const next = column === sorted && !backwards ? `-${column.key}` : column.key;
        const sorter = button(
          `sort ${column.key}`,
          null,
          () => this.go({ sort: next }),
          column.heading,
        );
        const heading = element("th", column.className, sorter);
        if (column === sorted)
          heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
        return heading;
      }),
    );
    byId("functions").replaceChildren(
      ...rows
        .slice(0, this.shown)
        .map(({ frame }) => this.rowOf(columns, frame, fillOf(metric.colours[frame]))),
    );
    byId("more").hidden = rows.length <= this.shown;
    byId("more-button").textContent = `show more of ${grouped(rows.length, 0)}`;
  }

  /**
   * @param {Column[]} columns
   * @param {number} frame
   * @param {string} fill
   */
  rowOf(columns, frame, fill) {
    const cells = columns.map((column) => {
      const text = column.text(frame);
      if (column.key !== "name") return element("td", column.className, text);
      const find = () => {
        this.go({ search: text, pick: "" });
        scrollTo(0, 0);
      };
      return element(
        "td",
        column.className,
        button(`function ${text}`, null, find, swatch(fill), text),
      );
    });
    return element("tr", "", ...cells);
  }
}
