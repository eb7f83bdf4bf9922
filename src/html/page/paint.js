// Paints boxes on a canvas, for the chart and for a saved picture.

/**
 * @param {Theme} theme
 * @param {boolean} [bold]
 * @param {number} [size]
 */
function fontOf(theme, bold = false, size = theme.fontSize) {
  return `${bold ? "bold " : ""}${size}px ${theme.family}`;
}

/**
 * A pixel is left between neighbours, so that frames of one module stay apart.
 * @param {Theme} theme
 * @param {Box} box
 * @param {number} top
 */
function rectOf({ rowHeight }, box, top) {
  const height = rowHeight > 3 ? rowHeight - 1 : rowHeight;
  return { x: box.left, y: top, width: Math.max(box.right - box.left - 1, 1), height };
}

/** @typedef {ReturnType<typeof rectOf>} Rect */

/**
 * A line of `thickness` along the inside of the edges. A narrow box is filled by it.
 * @param {CanvasRenderingContext2D} context
 * @param {Rect} rect
 * @param {string} colour
 * @param {number} thickness
 */
function paintEdges(context, { x, y, width, height }, colour, thickness) {
  const across = Math.min(thickness, width);
  context.fillStyle = colour;
  context.fillRect(x, y, width, thickness);
  context.fillRect(x, y + height - thickness, width, thickness);
  context.fillRect(x, y, across, height);
  context.fillRect(x + width - across, y, across, height);
}

/**
 * Two rings, of which one stands out on any fill. They reach beyond the box, to spare its label.
 * @param {CanvasRenderingContext2D} context
 * @param {Theme} theme
 * @param {Rect} rect
 */
function paintCursor(context, theme, { x, y, width, height }) {
  const ring = { x, y: y - 1, width: Math.max(width, 8), height: height + 2 };
  paintEdges(context, ring, theme.background, 4);
  paintEdges(context, ring, theme.ink, 2);
}

/**
 * @param {Theme} theme
 * @param {Rect} rect
 */
function hasRoomForWords({ fontSize }, { width, height }) {
  return roomIn(width) >= fontSize / 2 && height >= fontSize * 0.9;
}

/**
 * @param {Profile} profile
 * @param {Theme} theme
 * @param {Box[][]} rows
 */
function rivalriesIn({ frames }, theme, rows) {
  const named = rows.flat().filter((box) => !box.bunch && box.branch.frame >= 0);
  const labelled = named.filter((box) => hasRoomForWords(theme, rectOf(theme, box, 0)));
  return compareNames(new Set(labelled.map((box) => frames[box.branch.frame].labels)));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Chart} chart
 * @param {Rect} rect
 * @param {Look} look
 */
function paintLabel(context, { theme, rivalries }, { x, y, width, height }, look) {
  /** @type {(size: number) => Measure} */
  const measureAt = (size) => {
    context.font = fontOf(theme, look.bold, size);
    return (text) => context.measureText(text).width;
  };
  const { fontSize } = theme;
  const { name, figure, size } = look.standsIn
    ? {
        name: wholeName(measureAt(fontSize), look.names, 1, roomIn(width)),
        figure: "",
        size: fontSize,
      }
    : chooseLabel(measureAt, fontSize, width, look, rivalries);
  const baseline = y + Math.round((height + 0.66 * size) / 2);
  context.fillStyle = look.ink;
  if (name) context.fillText(name, x + LABEL_PADDING, baseline);
  if (figure)
    context.fillText(figure, x + width - LABEL_PADDING - measureAt(size)(figure), baseline);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Chart} chart
 * @param {Box[][]} rows  some of the chart's
 * @param {number} top  of the first row
 */
function paintRows(context, chart, rows, top) {
  const { view, theme } = chart;
  rows.forEach((boxes, row) => {
    for (const box of boxes) {
      const look = lookOf(view, theme, box);
      const rect = rectOf(theme, box, top + row * theme.rowHeight);
      context.fillStyle = look.fill;
      context.fillRect(rect.x, rect.y, rect.width, rect.height);
      if (look.outlined) paintEdges(context, rect, theme.ink, 1);
      if (look.underlined) {
        context.fillStyle = theme.ink;
        context.fillRect(rect.x, rect.y + rect.height - 2, rect.width, 2);
      }
      if (hasRoomForWords(theme, rect)) paintLabel(context, chart, rect, look);
    }
  });
}
