// Ties the page together: every change goes through the URL's fragment and one redraw.

const HINT =
  "Click a box to zoom in. Keys: arrows move, Enter zooms in, Escape zooms out, / searches.";

class Explorer {
  /** @param {Profile} profile */
  constructor(profile) {
    this.profile = profile;
    this.dark = matchMedia("(prefers-color-scheme: dark)");
    this.search = /** @type {HTMLInputElement} */ (byId("search"));
    this.chart = new Chart((box) => this.lookOf(box));
    this.table = new FunctionTable(profile, (change) => this.go(change));
    this.state = readState(profile.settings);
    this.metric = profile.metrics[0];
    this.tree = calleesTree(profile, this.metric);
    this.zoomed = this.tree.root;
    /** What the tree and the chart's boxes were last made for. */
    this.made = { tree: "", boxes: "" };
    /** @type {?Uint8Array} by frame, what is picked out */
    this.matches = null;
    this.colours = { neutral: "", grey: "", ink: "" };
  }

  /**
   * @param {Partial<State>} change
   * @param {boolean} [remember]  whether the Back button should undo it
   */
  go(change, remember = true) {
    const fragment = fragmentOf(this.profile.settings, { ...this.state, ...change });
    if (remember) history.pushState(null, "", fragment);
    else history.replaceState(null, "", fragment);
    this.redraw();
  }

  /** @param {?Branch} branch */
  zoomTo(branch) {
    if (!branch) return;
    const whole = branch.parent === this.tree.root && branch.width === this.tree.root.width;
    this.go({ zoom: whole ? "" : stackOf(this.profile, branch) });
  }

  /** @param {string} view */
  switchView(view) {
    if ((view === "callers") === (this.state.view === "callers")) return this.go({ view });
    const frame = view === "callers" ? this.profile.frames[this.zoomed.frame] : undefined;
    return this.go({ view, zoom: "", of: frame?.full ?? "" });
  }

  /** @param {number} id  of a swatch */
  swatchOf(id) {
    return this.profile.swatches[id].slice(this.dark.matches ? 2 : 0);
  }

  /** @param {Branch} branch */
  presenceOf({ node }) {
    return ["", "new ", "gone "][this.metric.presence?.[node] ?? 0];
  }

  /**
   * @param {Box} box
   * @returns {Look}
   */
  lookOf({ branch, thin }) {
    const { before, after, shades, colours, vivid, packed } = this.metric;
    const look = {
      fill: this.colours.neutral,
      ink: this.colours.ink,
      figure: "",
      bold: false,
      underlined: false,
    };
    if (thin)
      return { ...look, names: [`${grouped(thin, 0)} thin frame${thin > 1 ? "s" : ""}`, ""] };
    const figure = before
      ? this.presenceOf(branch) +
        diffFigures(before, after, this.profile.settings.normalize).change(
          branch.before,
          branch.after,
        )
      : showShare(shareOf(after, branch.after));
    if (branch.frame < 0) return { ...look, names: ["all"], figure };

    const { labels } = this.profile.frames[branch.frame];
    const matched = this.matches?.[branch.frame] === 1;
    const [fill, ink] =
      this.matches && !matched
        ? [this.colours.grey, this.colours.ink]
        : this.swatchOf(shades?.[branch.node] ?? (matched ? vivid : colours)[branch.frame]);
    const bold = this.matches ? matched : labels[0] === packed.heading.leadName;
    return {
      fill,
      ink,
      names: labels,
      figure,
      bold,
      underlined: this.presenceOf(branch) !== "",
    };
  }

  /**
   * @param {Box} box
   * @returns {string[]} the lines of its tooltip
   */
  describe({ branch, thin }) {
    if (thin) return [`${grouped(thin, 0)} too thin to draw`, "zoom in to see them"];
    const { before, after } = this.metric;
    /** @type {(part: string, from: number, to: number) => string} */
    const line = (part, from, to) => {
      if (!before) return `${part} ${showWeight(after, to)} (${showShare(shareOf(after, to))})`;
      const { show, change } = diffFigures(before, after, this.profile.settings.normalize);
      return `${part} ${show(before, from)} to ${show(after, to)} (${change(from, to)})`;
    };
    const frame = this.profile.frames[branch.frame];
    const hasSelf = branch.node > 0 && !this.profile.settings.reversed;
    return [
      frame?.full ?? "all",
      frame?.source ?? "",
      hasSelf ? line("self", before?.self[branch.node] ?? 0, after.self[branch.node]) : "",
      line("total", branch.before, branch.after),
    ].filter(Boolean);
  }

  /**
   * Finds what the search or the legend picks out, and shows its share.
   * @returns {string[]} the options that do the same for a still picture
   */
  findMatches() {
    const { profile, metric, state } = this;
    const place = metric.packed.legend.findIndex(({ name }) => state.pick && name === state.pick);
    const search = state.search ? parseSearch(profile, state.search) : null;
    this.matches = null;
    byId("matched").textContent = "";
    if (!search && place < 0) return [];
    const matches = Uint8Array.from(profile.frames, (frame, id) =>
      Number(search ? search.test(frame) : metric.places?.[id] === place),
    );
    const nodes = outermostNodes(profile, (frame) => matches[frame] === 1);
    const weight = nodes.reduce((sum, node) => sum + metric.after.total[node], 0);
    const share = `${showShare(shareOf(metric.after, weight))} (${showWeight(metric.after, weight)})`;
    this.matches = matches;
    byId("matched").textContent = nodes.length ? `Matched: ${share}` : "No match";
    // flamefold refuses to highlight what a zoom has left out of the picture.
    const { node } = this.zoomed;
    const inSight = node > 0 ? profile.frameOf.subarray(node, profile.end[node]) : null;
    if (!(inSight ? inSight.some((frame) => matches[frame]) : this.isAmongCallers(matches)))
      return [];
    return search
      ? ["--highlight", search.pattern]
      : [metric.packed.legendOption ?? "", state.pick];
  }

  /** @param {Uint8Array} matches */
  isAmongCallers(matches) {
    if (!this.state.of && this.zoomed === this.tree.root) return matches.includes(1);
    const rows = this.chart.rows.slice(this.chart.cursor?.row ?? 0);
    return rows.some((boxes) => boxes.some((box) => matches[box.branch.frame]));
  }

  arrange() {
    const { profile, state } = this;
    this.metric =
      profile.metrics.find(({ packed }) => packed.name === state.metric) ?? profile.metrics[0];
    const tree = JSON.stringify([this.metric.packed.name, state.view === "callers", state.of]);
    if (tree !== this.made.tree) {
      this.tree =
        state.view === "callers"
          ? callersTree(profile, this.metric, state.of)
          : calleesTree(profile, this.metric);
    }
    this.zoomed = branchAt(profile, this.tree, state.zoom);
    const boxes = JSON.stringify([tree, state.view, state.zoom, innerWidth]);
    if (boxes !== this.made.boxes) this.chart.show(this.tree, this.zoomed, state.view !== "flame");
    this.made = { tree, boxes };
  }

  showPanels() {
    const { profile, metric, state } = this;
    const fillOf = (/** @type {number} */ id) => this.swatchOf(id)[0];
    const focused = document.activeElement?.getAttribute("data-key");
    showHeading(metric.packed.heading);
    const names = profile.metrics.map(({ packed }) => packed.name);
    showSwitch("metrics", names, metric.packed.name, (name) => this.go({ metric: name }));
    showSwitch("views", viewsOf(profile.settings), state.view, (view) => this.switchView(view));
    showLegend(metric, fillOf, state.search ? "" : state.pick, (pick) =>
      this.go({ pick, search: "" }),
    );
    this.table.show(metric, state.sort, this.matches, fillOf);
    for (const each of document.querySelectorAll("button")) {
      if (focused && each.dataset.key === focused) each.focus({ preventScroll: true });
    }
    byId("out").toggleAttribute("disabled", !state.zoom);
    byId("reset").toggleAttribute("disabled", !state.zoom && !state.of);
    byId("withheld").hidden = !profile.settings.command.includes(profile.settings.withheld);
    byId("status").textContent =
      state.view === "callers" ? `Callers of ${state.of || "all self cost"}. ${HINT}` : HINT;
    byId("tooltip").hidden = true;
    if (this.search.value !== state.search) this.search.value = state.search;
  }

  redraw() {
    const started = performance.now();
    const style = getComputedStyle(document.documentElement);
    const colour = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`);
    this.colours = { neutral: colour("neutral"), grey: colour("grey"), ink: colour("ink") };
    this.state = readState(this.profile.settings);
    this.arrange();
    const highlight = this.findMatches();
    this.showPanels();
    byId("command").textContent = commandOf(
      this.profile,
      this.metric,
      this.state,
      this.zoomed,
      highlight,
    );
    this.chart.paint();
    performance.measure("redraw", { start: started });
  }
}

/**
 * @param {Explorer} explorer
 * @param {MouseEvent} event
 */
function showTooltip(explorer, event) {
  const box = explorer.chart.boxAt(event.offsetX, event.offsetY);
  const tooltip = byId("tooltip");
  tooltip.hidden = !box;
  if (!box) return;
  tooltip.textContent = explorer.describe(box).join("\n");
  tooltip.style.left = "0";
  const { offsetWidth, offsetHeight } = tooltip;
  const below = event.clientY + 18 + offsetHeight < innerHeight;
  tooltip.style.left = `${Math.max(Math.min(event.clientX + 12, innerWidth - offsetWidth - 20), 0)}px`;
  tooltip.style.top = `${below ? event.clientY + 18 : event.clientY - offsetHeight - 10}px`;
}

/**
 * @param {Explorer} explorer
 * @param {KeyboardEvent} event
 */
function onChartKey(explorer, event) {
  const { chart } = explorer;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key.startsWith("Arrow")) chart.moveCursor(event.key);
  else if (event.key === "Enter" || event.key === " ")
    explorer.zoomTo(chart.cursor?.branch ?? null);
  else if (event.key === "Escape" || event.key === "Backspace")
    explorer.zoomTo(explorer.zoomed.parent);
  else return;
  event.preventDefault();
  if (chart.cursor) byId("status").textContent = explorer.describe(chart.cursor).join(" · ");
}

/** Selects the command too, so that it can be copied by hand where the clipboard is closed. */
function copyCommand() {
  getSelection()?.selectAllChildren(byId("command"));
  navigator.clipboard?.writeText(byId("command").textContent ?? "").catch(() => undefined);
}

/** @param {Explorer} explorer */
function listen(explorer) {
  const { chart, search, table } = explorer;
  const redraw = () => explorer.redraw();
  addEventListener("hashchange", redraw);
  addEventListener("resize", redraw);
  explorer.dark.addEventListener("change", redraw);

  chart.canvas.addEventListener("click", (event) => {
    const box = chart.boxAt(event.offsetX, event.offsetY);
    explorer.zoomTo(box?.branch ?? null);
    // A finger cannot hover, so what it tapped is described below the chart.
    if (box) byId("status").textContent = explorer.describe(box).join(" · ");
  });
  chart.canvas.addEventListener("mousemove", (event) => showTooltip(explorer, event));
  chart.canvas.addEventListener("mouseleave", () => (byId("tooltip").hidden = true));
  chart.canvas.addEventListener("keydown", (event) => onChartKey(explorer, event));
  for (const name of ["focus", "blur"]) chart.canvas.addEventListener(name, () => chart.paint());

  search.addEventListener("input", () => explorer.go({ search: search.value, pick: "" }, false));
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === search) return;
    event.preventDefault();
    search.focus();
  });
  byId("out").addEventListener("click", () => explorer.zoomTo(explorer.zoomed.parent));
  byId("reset").addEventListener("click", () => explorer.go({ zoom: "", of: "" }));
  byId("copy").addEventListener("click", copyCommand);
  byId("more-button").addEventListener("click", () => {
    table.shown *= 4;
    redraw();
  });
}

loadProfile().then((profile) => {
  const explorer = new Explorer(profile);
  listen(explorer);
  explorer.redraw();
  document.body.dataset.ready = "true";
});
