// Draws the tree on a canvas. Only the rows in sight are painted, so depth costs nothing.

const ROW_HEIGHT = 20;
const LABEL_PADDING = 4;
const THINNEST_BOX = 3;

/**
 * @typedef {object} Box
 * @property {Branch} branch  for a box of thin frames, their caller
 * @property {number} thin  how many frames too thin to draw it stands for, or 0
 * @property {number} left
 * @property {number} right
 * @property {number} row
 */

/**
 * @typedef {object} Look
 * @property {string} fill
 * @property {string} ink
 * @property {string[]} names  the longest first
 * @property {string} figure
 * @property {boolean} bold
 * @property {boolean} underlined
 */

/**
 * @param {Tree} tree
 * @param {Box} box
 * @param {number} scale  pixels for each unit of width
 */
function childBoxes(tree, box, scale) {
  /** @type {Box[]} */
  const boxes = [];
  const rest = { branch: box.branch, thin: 0, left: box.left, right: box.left, row: box.row + 1 };
  for (const branch of tree.childrenOf(box.branch)) {
    const width = branch.width * scale;
    if (width >= THINNEST_BOX) {
      boxes.push({ branch, thin: 0, left: rest.left, right: rest.left + width, row: rest.row });
      rest.left += width;
    } else {
      rest.thin++;
    }
    rest.right += width;
  }
  if (rest.right - rest.left >= 1) boxes.push(rest);
  return boxes;
}

/**
 * The rows of boxes from the root on. The way to the zoomed branch spans the whole width.
 * @param {Tree} tree
 * @param {Branch} zoomed
 * @param {number} width
 */
function arrangeRows(tree, zoomed, width) {
  const way = [tree.root, ...pathTo(zoomed)];
  const hasOneRoot = tree.childrenOf(tree.root).length === 1;
  if (hasOneRoot && zoomed === tree.root) way.push(tree.childrenOf(tree.root)[0]);
  /** @type {Box[][]} */
  const rows = way
    .slice(hasOneRoot ? 1 : 0)
    .map((branch, row) => [{ branch, thin: 0, left: 0, right: width, row }]);
  for (;;) {
    const next = rows[rows.length - 1].flatMap((box) =>
      box.thin ? [] : childBoxes(tree, box, width / zoomed.width),
    );
    if (next.length === 0) return rows;
    rows.push(next);
  }
}

/**
 * The first name that fits, or else the last with an ellipsis; nothing rather than two letters.
 * @param {CanvasRenderingContext2D} context
 * @param {string[]} names
 * @param {number} room
 */
function fitLabel(context, names, room) {
  const fits = (/** @type {string} */ text) => context.measureText(text).width <= room;
  const whole = names.find((name) => name.length < room && fits(name));
  if (whole !== undefined) return whole;
  const characters = [...names[names.length - 1].slice(0, room)];
  let label = "";
  for (let low = 3, high = characters.length - 1; low <= high;) {
    const kept = (low + high) >> 1;
    const candidate = `${characters.slice(0, kept).join("")}…`;
    if (fits(candidate)) [label, low] = [candidate, kept + 1];
    else high = kept - 1;
  }
  return label;
}

class Chart {
  /** @param {(box: Box) => Look} lookOf */
  constructor(lookOf) {
    this.lookOf = lookOf;
    this.scroller = byId("chart");
    this.canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    /** @type {Box[][]} */
    this.rows = [];
    this.downwards = false;
    this.font = "";
    /** @type {?Box} the keyboard's place */
    this.cursor = null;
    this.scroller.addEventListener("scroll", () => this.paint());
  }

  /**
   * @param {Tree} tree
   * @param {Branch} zoomed
   * @param {boolean} downwards
   */
  show(tree, zoomed, downwards) {
    this.downwards = downwards;
    // The height may bring a scroll bar or take one away, which changes the width.
    for (let width = -1, tries = 2; tries > 0 && width !== this.scroller.clientWidth; tries--) {
      width = this.scroller.clientWidth;
      this.rows = arrangeRows(tree, zoomed, width + 1);
      byId("rows").style.height = `${this.rows.length * ROW_HEIGHT}px`;
    }
    const row = this.rows.findIndex(([box]) => box.branch === zoomed && !box.thin);
    this.cursor = this.rows[Math.max(row, 0)][0];
    const top = this.topOf(Math.max(row - 2, 0));
    this.scroller.scrollTop = downwards ? top : top + ROW_HEIGHT - this.scroller.clientHeight;
  }

  /** @param {number} row */
  topOf(row) {
    return (this.downwards ? row : this.rows.length - 1 - row) * ROW_HEIGHT;
  }

  /**
   * @param {number} x  from the canvas's left
   * @param {number} y  from its top
   */
  boxAt(x, y) {
    const place = Math.floor((y + this.scroller.scrollTop) / ROW_HEIGHT);
    const row = this.rows[this.downwards ? place : this.rows.length - 1 - place];
    return row?.find((box) => x >= box.left && x < box.right) ?? null;
  }

  /** @param {string} key  an arrow */
  moveCursor(key) {
    if (!this.cursor) return;
    const { row, left, right } = this.cursor;
    const sideways = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = sideways
      ? this.rows[row][this.rows[row].indexOf(this.cursor) + sideways]
      : this.rows[row + ((key === "ArrowDown") === this.downwards ? 1 : -1)]?.find(
          (box) => box.right > left + 0.01 && box.left < right - 0.01,
        );
    this.cursor = next ?? this.cursor;
    const top = this.topOf(this.cursor.row);
    const lowest = top + ROW_HEIGHT - this.scroller.clientHeight;
    this.scroller.scrollTop = Math.min(Math.max(this.scroller.scrollTop, lowest), top);
    this.paint();
  }

  paint() {
    const { clientWidth, clientHeight, scrollTop } = this.scroller;
    const style = getComputedStyle(document.body);
    this.font = `${style.fontSize} ${style.fontFamily}`;
    this.canvas.style.height = `${Math.min(clientHeight, this.rows.length * ROW_HEIGHT)}px`;
    this.canvas.width = Math.round(clientWidth * devicePixelRatio);
    this.canvas.height = Math.round(clientHeight * devicePixelRatio);
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.strokeStyle = style.color;
    this.context.lineWidth = 2;
    this.rows.forEach((boxes, row) => {
      const top = this.topOf(row) - Math.round(scrollTop);
      if (top > -ROW_HEIGHT && top < clientHeight) for (const box of boxes) this.paintBox(box, top);
    });
  }

  /**
   * @param {Box} box
   * @param {number} top
   */
  paintBox(box, top) {
    const { context } = this;
    const look = this.lookOf(box);
    const left = Math.round(box.left);
    const width = Math.max(Math.round(box.right) - left - 1, 1);
    context.fillStyle = look.fill;
    context.fillRect(left, top, width, ROW_HEIGHT - 1);
    if (look.underlined) {
      context.fillStyle = context.strokeStyle;
      context.fillRect(left, top + ROW_HEIGHT - 3, width, 2);
    }
    if (box === this.cursor && this.canvas.matches(":focus-visible")) {
      context.strokeRect(left + 1, top + 1, width - 2, ROW_HEIGHT - 3);
    }
    const room = width - LABEL_PADDING - 2;
    if (room < 12) return;
    context.font = `${look.bold ? "bold " : ""}${this.font}`;
    context.fillStyle = look.ink;
    const label = fitLabel(context, look.names, room);
    const baseline = top + 14;
    context.fillText(label, left + LABEL_PADDING, baseline);
    const figureLeft = width - LABEL_PADDING - context.measureText(look.figure).width;
    if (label && figureLeft > context.measureText(label).width + 3 * LABEL_PADDING) {
      context.fillText(look.figure, left + figureLeft, baseline);
    }
  }
}
