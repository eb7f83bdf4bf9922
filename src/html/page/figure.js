// Shows the tooltips of a still picture at once, and to a finger too.

/**
 * Takes over the shape's title, which the browser would show as well.
 * @param {?EventTarget} shape
 */
function tooltipOf(shape) {
  if (!(shape instanceof SVGGeometryElement)) return null;
  const title = shape.querySelector("title");
  if (title) shape.setAttribute("aria-label", title.textContent ?? "");
  title?.remove();
  return shape.getAttribute("aria-label");
}

for (const name of /** @type {const} */ (["pointermove", "pointerdown"])) {
  addEventListener(name, (event) => {
    const text = tooltipOf(event.target);
    if (text) showTooltip([text], event);
    else byId("tooltip").hidden = true;
  });
}
addEventListener("scroll", () => (byId("tooltip").hidden = true));
