// Paints boxes on a canvas, for the chart and for a saved picture.

const LABEL_PADDING = 4;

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
 * @param {CanvasRenderingContext2D} context
 * @param {Theme} theme
 * @param {Rect} rect
 * @param {Look} look
 */
function paintLabel(context, theme, { x, y, width, height }, look) {
  const room = width - LABEL_PADDING - 2;
  if (room < theme.fontSize / 2 || height < theme.fontSize * 0.9) return;
  context.font = fontOf(theme, look.bold);
  context.fillStyle = look.ink;
  const measure = (/** @type {string} */ text) => context.measureText(text).width;
  const label = fitLabel(measure, look.names, room);
  if (!label) return;
  const baseline = y + Math.round((height + 0.66 * theme.fontSize) / 2);
  context.fillText(label, x + LABEL_PADDING, baseline);
  const figureLeft = width - LABEL_PADDING - measure(look.figure);
  if (look.figure && figureLeft - LABEL_PADDING - measure(label) >= theme.fontSize * 0.6) {
    context.fillText(look.figure, x + figureLeft, baseline);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Theme} theme
 * @param {Box[][]} rows
 * @param {number} top  of the first row
 */
function paintRows(context, view, theme, rows, top) {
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
      paintLabel(context, theme, rect, look);
    }
  });
}
