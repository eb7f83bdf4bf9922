// Turns the reader's steps into states, keeps one entry of the history for each, and shows them.

const HINT =
  "Click a box to zoom in. Keys: arrows move, Enter zooms in, Escape zooms out, / searches.";
const TIME_HINT =
  "Drag to pan. To zoom, click a box, pinch, use Ctrl and the wheel, or drag across the strip. " +
  "Keys: + and − zoom, arrows move and pan, / searches, n and N go from match to match.";

/** A gesture is over when the range has rested for this many ms. */
const REST = 150;

/** While a search is being typed, the zoom stays if a match has this many px. */
const VISIBLE_WIDTH = 8;
/** A match that was asked for gets room for its name. */
const READABLE_WIDTH = 100;

class Explorer {
  /** @param {Profile} profile */
  constructor(profile) {
    this.profile = profile;
    this.view = newView(profile, stateOf(profile.settings, location.hash));
    this.theme = readTheme(profile.settings);
    this.chart = new Chart(this.view, this.theme);
    this.ruler = new Ruler();
    this.search = /** @type {HTMLInputElement} */ (byId("search"));
    this.table = new FunctionTable(
      (sort) => this.go({ sort }),
      (frame) => this.chooseFunction(frame),
    );
    /** @type {?State} while a search is being typed, the state that it started from */
    this.beforeTyping = null;
    /** Whether a zoom came after the last search, and so says whose callers are meant. */
    this.zoomIsLatest = false;
    /** What the chart's boxes were last laid out for. */
    this.arranged = "";
    /** The fragment of the last step. */
    this.recorded = "";
    /** The timer that ends a gesture. */
    this.resting = 0;
  }

  /**
   * @param {State} state
   * @param {number} [width]  if given, the zoom moves until a match has this many px
   */
  viewOf(state, width) {
    const view = newView(this.profile, state, this.view);
    if (!width) return view;
    const geometry = this.chart.geometry();
    const change = view.reveal(Math.max(width, geometry.minWidth + 1) / geometry.width);
    return newView(this.profile, { ...state, ...change }, view);
  }

  /**
   * @param {View} view
   * @param {boolean} replace  whether it amends the last step
   * @returns {boolean} whether anything changed
   */
  record(view, replace) {
    const fragment = fragmentOf(this.profile.settings, view.state);
    if (fragment === this.recorded) return false;
    this.recorded = fragment;
    if (replace) history.replaceState(null, "", fragment);
    else history.pushState(null, "", fragment);
    return true;
  }

  /**
   * One step, which Back undoes.
   * @param {Partial<State>} change
   * @param {number} [width]  as for viewOf()
   */
  go(change, width) {
    const view = this.viewOf({ ...this.view.state, ...change }, width);
    this.beforeTyping = null;
    this.record(view, false);
    this.show(view, Boolean(width));
  }

  /**
   * Moves a flame chart's range, and redraws only what follows that. A whole gesture is one step.
   * @param {(range: Period) => Period} move
   */
  glide(move) {
    const { view, chart } = this;
    if (!(view instanceof TimeView)) return;
    const started = performance.now();
    this.view = chart.view = this.viewOf({ ...view.state, ...view.zoomTo(move(view.range)) });
    chart.followSight();
    this.ruler.show(chart);
    chart.paint();
    byId("tooltip").hidden = true;
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.go({}), REST);
    performance.measure("glide", { start: started });
  }

  /** @param {number} steps */
  stepThroughMatches(steps) {
    if (this.view instanceof TimeView) this.go(this.view.stepBy(steps), READABLE_WIDTH);
  }

  /**
   * All the keystrokes of a search are one step. Each starts from the zoom that the first found.
   * @param {number} width
   */
  typeSearch(width) {
    const start = this.beforeTyping ?? this.view.state;
    const view = this.viewOf({ ...start, search: this.search.value, match: "", pick: "" }, width);
    if (this.record(view, this.beforeTyping !== null)) this.beforeTyping = start;
    this.zoomIsLatest = false;
    this.show(view, true);
  }

  followUrl() {
    this.beforeTyping = null;
    this.zoomIsLatest = false;
    const view = this.viewOf(stateOf(this.profile.settings, location.hash));
    this.recorded = fragmentOf(this.profile.settings, view.state);
    this.show(view, true);
  }

  /** @param {Partial<State>} zoom */
  zoom(zoom) {
    this.zoomIsLatest = true;
    this.go(zoom);
  }

  /** @param {Frame} frame */
  chooseFunction({ handle }) {
    this.zoomIsLatest = false;
    if (this.view.state.view === "callers")
      this.go({ of: handle, ...NO_ZOOM, search: "", pick: "" });
    else this.go({ search: handle, match: "", pick: "" }, READABLE_WIDTH);
    this.chart.scroller.scrollIntoView({ block: "nearest" });
  }

  /** The function that the reader last searched for or zoomed in on, or else the present one. */
  latestFunction() {
    const { metric, matching, state, zooms } = this.view;
    const zoomed = this.view.isZoomed() ? zooms[0].branch.frame : -1;
    const sought = matching && state.search ? heaviestMatch(metric, matching.matches) : -1;
    const order = this.zoomIsLatest ? [zoomed, sought] : [sought, zoomed];
    const frame = order.find((id) => id >= 0);
    return frame === undefined ? state.of : this.profile.frames[frame].handle;
  }

  /** @param {string} view */
  switchView(view) {
    const { state } = this.view;
    if (view === "callers") {
      // Left in place, the search would turn all the callers grey.
      this.go({ view, of: this.latestFunction(), ...NO_ZOOM, search: "" });
    } else if (state.view === "callers" || (state.view === TIME_ORDER) !== (view === TIME_ORDER)) {
      this.go({ view, of: "", ...NO_ZOOM, match: "" }, VISIBLE_WIDTH);
    } else {
      this.go({ view });
    }
  }

  /** The zoom stays on the own frames of its stack, if the other tree has them. */
  switchLibraries() {
    const { profile, state, zooms } = this.view;
    const own = pathTo(zooms[0].branch).filter(({ frame }) => profile.frames[frame].own);
    const names = own.map(({ frame }) => folded(profile.frames[frame].full));
    const zoom = state.zoom && !state.libraries ? names.join(";") : state.zoom;
    this.go({ libraries: state.libraries ? "" : "folded", zoom, thin: "", match: "" });
  }

  /**
   * Describes a box under the chart, for a finger or the keyboard, which cannot hover.
   * @param {Box} box
   */
  describe(box) {
    const frame = box.bunch ? undefined : this.profile.frames[box.branch.frame];
    const parts = describePlace(this.view, box).map((line, place) =>
      place === 1 && frame?.source ? sourceOf(frame) : line,
    );
    byId("status").replaceChildren(...parts.flatMap((part) => [" · ", part]).slice(1));
  }

  showPanels() {
    const { view, theme } = this;
    const { profile, metric, state, matching } = view;
    showHeading(metric.packed.heading, (frame) => this.chooseFunction(profile.frames[frame]));
    const metrics = profile.metrics.map(({ packed }) => packed.name);
    showSwitch("metrics", metrics, metric.packed.name, (name) =>
      this.go({ metric: name, thin: "", match: "" }, state.search ? VISIBLE_WIDTH : 0),
    );
    showSwitch("views", viewsOf(profile.settings), state.view, (name) => this.switchView(name));
    showLibrarySwitch(view, () => this.switchLibraries());
    showHighlights(view, (change) => this.go(change));
    showLegend(view, theme, (pick) => this.go({ pick, search: "", match: "" }));
    showThinButtons(view, this.chart.geometry(), (place) => this.zoom(view.zoomFor(place)));
    showMatchSteps(view, (steps) => this.stepThroughMatches(steps));
    showCommand(this.chart);
    this.table.show(view, theme);
    byId("in").hidden = !(view instanceof TimeView);
    // A button that is disabled outright would drop the keyboard's focus.
    byId("out").setAttribute("aria-disabled", String(!view.isZoomed()));
    byId("reset").setAttribute("aria-disabled", String(!view.isZoomed() && !state.of));
    byId("matched").textContent = matching && describeMatching(profile, metric, matching);
    byId("shown").textContent = describeView(view);
    if (this.search.value !== state.search) this.search.value = state.search;
  }

  /**
   * @param {View} view
   * @param {boolean} toMatch  whether to scroll to a match
   */
  show(view, toMatch) {
    const started = performance.now();
    const { chart } = this;
    const { half, zoom, thin } = view.state;
    clearTimeout(this.resting);
    this.view = chart.view = view;
    this.theme = chart.theme = readTheme(this.profile.settings);
    const arranged = JSON.stringify([view.treesKey, view.state.view, half, zoom, thin]);
    if (arranged !== this.arranged) chart.showZoom();
    this.arranged = arranged;
    chart.followSight();
    keepingFocus(() => this.showPanels());
    // The panels may have brought the window a scroll bar.
    if (chart.isStale()) chart.refit();
    if (toMatch && chart.showMatch()) this.describe(chart.cursorBox());
    else byId("status").textContent = view instanceof TimeView ? TIME_HINT : HINT;
    byId("tooltip").hidden = true;
    this.ruler.show(chart);
    chart.paint();
    performance.measure("redraw", { start: started });
  }
}
