// The chart: its scrolling, and the keyboard's cursor. Only the rows in sight are painted, so depth
// costs nothing.

class Chart {
  /**
   * @param {View} view
   * @param {Theme} theme
   */
  constructor(view, theme) {
    this.view = view;
    this.theme = theme;
    this.scroller = byId("chart");
    this.canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    /** @type {Box[][]} from top to bottom */
    this.rows = [];
    /** @type {Map<string, Rivalry>} among all the rows, so that scrolling changes no label */
    this.rivalries = new Map();
    /** @type {Map<Box, number>} the boxes that bear a finding's number */
    this.badges = new Map();
    /** The px that the boxes were laid out for. */
    this.width = 0;
    /** The row that the others grow from. */
    this.base = 0;
    /** The keyboard's place: a row, and a box of it. */
    this.cursor = { row: 0, index: 0 };
    /** What was last in sight, in px from the base row; a resize must find it again. */
    this.sight = { top: 0, bottom: 0 };
  }

  /** @returns {Geometry} */
  geometry() {
    const { minWidth, byName } = this.view.profile.settings;
    // The last box's gap falls outside.
    return { width: this.scroller.clientWidth + 1, minWidth, byName };
  }

  /** @param {Sight} [sight]  the rows that need their boxes, if not those in sight */
  arrange(sight = this.rowsInSight()) {
    // The height may bring a scroll bar or take one away, which changes the width.
    for (let width = -1, tries = 2; tries > 0 && width !== this.scroller.clientWidth; tries--) {
      width = this.scroller.clientWidth;
      this.width = this.geometry().width;
      const { rows, base } = this.view.arrange(this.geometry(), sight);
      this.rows = rows;
      this.base = base;
      byId("rows").style.height = `${rows.length * this.theme.rowHeight}px`;
    }
    const { frames } = this.view.profile;
    const labelled = labelledIn(this.theme, this.rows);
    this.rivalries = compareNames(new Set(labelled.map((box) => frames[box.branch.frame].labels)));
    this.badges = badgesAmong(this.view, labelled);
  }

  /**
   * A flame chart has boxes only in sight, so it is laid out afresh when that moves. The cursor
   * goes to the box nearest its place.
   */
  followSight() {
    if (!(this.view instanceof TimeView)) return;
    const { left, right } = this.cursorBox();
    const { length } = this.rows;
    this.arrange();
    // A chart that has grown has more rows in sight.
    if (this.rows.length !== length) this.arrange();
    let { row } = this.cursor;
    while (!this.rows[row]?.length) row--;
    const x = (left + right) / 2;
    const distances = this.rows[row].map((box) => Math.max(box.left - x, x - box.right));
    this.cursor = { row, index: distances.indexOf(Math.min(...distances)) };
  }

  /** Whether the width has changed since the boxes were laid out. */
  isStale() {
    return this.width !== this.geometry().width;
  }

  cursorBox() {
    return this.rows[this.cursor.row]?.[this.cursor.index] ?? this.rows[this.base][0];
  }

  /**
   * @param {Place} place
   * @returns {boolean} whether it has a box
   */
  putCursorOn(place) {
    for (const [row, boxes] of this.rows.entries()) {
      const index = boxes.findIndex((box) => isBoxOf(box, place));
      if (index < 0) continue;
      this.cursor = { row, index };
      return true;
    }
    return false;
  }

  /** Lays the view out afresh, with the zoomed box and all that fits beyond it in sight. */
  showZoom() {
    this.arrange();
    this.cursor = { row: this.base, index: 0 };
    const { zooms } = this.view;
    this.putCursorOn(zooms[0]);
    const { rowHeight } = this.theme;
    const top = this.cursor.row * rowHeight;
    if (zooms.length === 2) this.centreCursor();
    else if (!this.view.growsUpwards(zooms[0].tree)) this.scroller.scrollTop = top - 2 * rowHeight;
    else this.scroller.scrollTop = top + 3 * rowHeight - this.scroller.clientHeight;
    this.noteSight();
  }

  noteSight() {
    const top = this.scroller.scrollTop - this.base * this.theme.rowHeight;
    this.sight = { top, bottom: top + this.scroller.clientHeight };
  }

  /** @returns {boolean} whether a match has a box, on which the cursor then is */
  showMatch() {
    const match = this.view.matchInView();
    if (!match || !this.putCursorOn(match)) return false;
    const { first, end } = this.rowsInSight();
    if (this.cursor.row <= first || this.cursor.row >= end - 1) this.centreCursor();
    this.followSight();
    return true;
  }

  /** Follows a change of size, with the same rows in sight. */
  refit() {
    const { rowHeight } = this.theme;
    const box = this.cursorBox();
    const { top, bottom } = this.sight;
    const cursorTop = (this.cursor.row - this.base) * rowHeight;
    this.arrange();
    const upwards = this.base > 0 && this.base === this.rows.length - 1;
    const edge = upwards ? bottom - this.scroller.clientHeight : top;
    this.scroller.scrollTop = this.base * rowHeight + edge;
    if (!this.putCursorOn(box)) this.cursor = { row: this.base, index: 0 };
    else if (cursorTop >= top && cursorTop < bottom) this.scrollToCursor();
    this.followSight();
  }

  centreCursor() {
    const middle = (this.cursor.row + 0.5) * this.theme.rowHeight;
    this.scroller.scrollTop = Math.round(middle - this.scroller.clientHeight / 2);
  }

  /** Scrolls no further than it must. */
  scrollToCursor() {
    const { scrollTop, clientHeight } = this.scroller;
    const top = this.cursor.row * this.theme.rowHeight;
    const least = top + this.theme.rowHeight - clientHeight;
    this.scroller.scrollTop = Math.min(Math.max(scrollTop, least), top);
  }

  /**
   * @param {string} key  an arrow
   * @returns {boolean} whether there was a box to go to
   */
  moveCursor(key) {
    const { left, right } = this.cursorBox();
    let { row, index } = this.cursor;
    const direction = key === "ArrowUp" || key === "ArrowLeft" ? -1 : 1;
    if (key === "ArrowLeft" || key === "ArrowRight") {
      index += direction;
    } else {
      // Between the lanes of a flame chart there are rows to pass over.
      const overlaps = (/** @type {Box} */ box) => box.right > left && box.left < right;
      do row += direction;
      while (this.view instanceof TimeView && this.rows[row]?.every((box) => !overlaps(box)));
      index = this.rows[row]?.findIndex(overlaps) ?? -1;
    }
    const exists = Boolean(this.rows[row]?.[index]);
    if (exists) this.cursor = { row, index };
    this.scrollToCursor();
    this.paint();
    return exists;
  }

  /**
   * @param {{ clientX: number, clientY: number }} pointer
   * @returns {?Box}
   */
  boxAt({ clientX, clientY }) {
    const { left, top, bottom } = this.scroller.getBoundingClientRect();
    if (clientY < top || clientY >= bottom) return null;
    const x = clientX - left;
    const row = Math.floor((clientY - top + this.scroller.scrollTop) / this.theme.rowHeight);
    return this.rows[row]?.find((box) => x >= box.left && x < box.right) ?? null;
  }

  rowsInSight() {
    const { scrollTop, clientHeight } = this.scroller;
    const { rowHeight } = this.theme;
    return {
      first: Math.max(Math.floor(scrollTop / rowHeight), 0),
      end: Math.ceil((scrollTop + clientHeight) / rowHeight),
    };
  }

  paint() {
    const { canvas, context, theme } = this;
    const { clientWidth, clientHeight, scrollTop } = this.scroller;
    const topOfRow = (/** @type {number} */ row) => row * theme.rowHeight - Math.round(scrollTop);
    this.noteSight();
    canvas.style.height = `${Math.min(clientHeight, this.rows.length * theme.rowHeight)}px`;
    canvas.width = Math.round(clientWidth * devicePixelRatio);
    canvas.height = Math.round(clientHeight * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    const { first, end } = this.rowsInSight();
    paintRows(context, this, this.rows.slice(first, end), topOfRow(first));
    if (canvas.matches(":focus-visible")) {
      paintCursor(context, theme, rectOf(theme, this.cursorBox(), topOfRow(this.cursor.row)));
    }
  }
}
