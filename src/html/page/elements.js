// What the pages with scripts share. Names only ever become text nodes.

/** @param {string} id */
function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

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
 * @param {string[]} lines
 * @param {{ clientX: number, clientY: number }} pointer
 */
function showTooltip(lines, { clientX, clientY }) {
  const tooltip = byId("tooltip");
  tooltip.hidden = false;
  tooltip.textContent = lines.join("\n");
  tooltip.style.left = "0";
  const { offsetWidth, offsetHeight } = tooltip;
  const below = clientY + 18 + offsetHeight < innerHeight;
  tooltip.style.left = `${Math.max(Math.min(clientX + 12, innerWidth - offsetWidth - 20), 0)}px`;
  tooltip.style.top = `${below ? clientY + 18 : clientY - offsetHeight - 10}px`;
}
