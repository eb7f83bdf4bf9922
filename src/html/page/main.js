// Loads the profile, and hands the browser's events to the explorer.

/** @param {Explorer} explorer */
function listenToPointer(explorer) {
  const { chart } = explorer;
  /** @type {?MouseEvent} where the mouse rests, since scrolling brings other boxes under it */
  let pointer = null;
  const updateTooltip = () => {
    const box = pointer && chart.boxAt(pointer);
    if (pointer && box) showTooltip(describePlace(explorer.view, box), pointer);
    else byId("tooltip").hidden = true;
  };
  chart.canvas.addEventListener("pointermove", (event) => {
    pointer = event.pointerType === "touch" ? null : event;
    updateTooltip();
  });
  chart.canvas.addEventListener("pointerleave", () => {
    pointer = null;
    updateTooltip();
  });
  addEventListener("scroll", updateTooltip);
  chart.scroller.addEventListener("scroll", () => {
    chart.followSight();
    chart.paint();
    updateTooltip();
  });
  chart.canvas.addEventListener("click", (event) => {
    const box = chart.boxAt(event);
    if (!box) return;
    explorer.zoom(explorer.view.zoomFor(box));
    if (!box.bunch) explorer.describe(box);
  });
}

/**
 * @param {Explorer} explorer
 * @param {KeyboardEvent} event
 */
function onChartKey(explorer, event) {
  const { chart, view } = explorer;
  const { key } = event;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (!(view instanceof TimeView && onTimeKey(explorer, event))) {
    if (key.startsWith("Arrow")) chart.moveCursor(key);
    else if (key === "Enter" || key === " ") explorer.zoom(view.zoomFor(chart.cursorBox()));
    else if (key === "Escape" || key === "Backspace") explorer.zoom(view.zoomOut());
    else return;
  }
  event.preventDefault();
  explorer.describe(chart.cursorBox());
}

/** @param {Explorer} explorer */
function listenToKeys(explorer) {
  const { chart, search } = explorer;
  chart.canvas.addEventListener("keydown", (event) => onChartKey(explorer, event));
  for (const name of ["focus", "blur"]) chart.canvas.addEventListener(name, () => chart.paint());

  search.addEventListener("input", () => explorer.typeSearch(VISIBLE_WIDTH));
  search.addEventListener("blur", () => (explorer.beforeTyping = null));
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    const goesOn = explorer.view instanceof TimeView && !explorer.beforeTyping;
    if (goesOn) explorer.stepThroughMatches(event.shiftKey ? -1 : 1);
    else explorer.typeSearch(READABLE_WIDTH);
    explorer.beforeTyping = null;
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === search) return;
    event.preventDefault();
    search.focus();
  });
}

/** @param {Explorer} explorer */
function listenToButtons(explorer) {
  const actions = {
    in: () => explorer.glide((range) => scaledRange(range, 1 / ZOOM_STEP)),
    out: () => explorer.zoom(explorer.view.zoomOut()),
    reset: () => explorer.go({ of: "", ...NO_ZOOM }),
    save: () => savePicture(explorer.chart),
    copy: copyCommand,
    "more-button": () => explorer.table.showMore(explorer.view, explorer.theme),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
}

/** @param {Explorer} explorer */
function listenToWindow(explorer) {
  const redraw = () => explorer.show(explorer.view, false);
  addEventListener("popstate", () => explorer.followUrl());
  addEventListener("resize", () => {
    explorer.chart.refit();
    redraw();
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
}

unpackProfile(byId("data").textContent ?? "", byId("arrays").textContent ?? "").then((profile) => {
  const explorer = new Explorer(profile);
  // Before the chart's own listener, so that it can swallow the click that ends a drag.
  listenToGestures(explorer);
  listenToPointer(explorer);
  listenToKeys(explorer);
  listenToButtons(explorer);
  listenToWindow(explorer);
  explorer.followUrl();
  document.body.dataset.ready = "true";
});
