// Sorts the index's table by the column whose heading is pressed.
(() => {
  const collator = new Intl.Collator(undefined, { numeric: true });

  /**
   * A cell of figures holds its number in `data-value`, since its text has units.
   * @param {HTMLElement} a
   * @param {HTMLElement} b
   * @returns {number}
   */
  function compareCells(a, b) {
    if (a.dataset.value === undefined) {
      return collator.compare(a.textContent ?? "", b.textContent ?? "");
    }
    return Number(a.dataset.value) - Number(b.dataset.value);
  }

  /**
   * Figures start with the largest, and words with the first. A second press reverses the order.
   * @param {HTMLTableElement} table
   * @param {HTMLTableCellElement} heading
   */
  function sortBy(table, heading) {
    const was = heading.getAttribute("aria-sort");
    const descending = was ? was === "ascending" : heading.classList.contains("figure");
    table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    const column = heading.cellIndex;
    const sign = descending ? -1 : 1;
    const rows = Array.from(table.tBodies[0].rows);
    rows.sort((a, b) => sign * compareCells(a.cells[column], b.cells[column]));
    for (const row of rows) table.tBodies[0].append(row);
  }

  const table = document.querySelector("table.ranking");
  if (!(table instanceof HTMLTableElement)) return;
  for (const heading of table.rows[0].cells) {
    heading.querySelector("button")?.addEventListener("click", () => sortBy(table, heading));
  }
})();
