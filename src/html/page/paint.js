// Paints boxes on a canvas, for the chart and for a saved picture.

const MOST_WIDTHS_KEPT = 20000;
/** In px. */
const STRIPE_PITCH = 9;
const NARROWEST_BADGED = 18;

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
 * Stripes that only add to the label's contrast, as in src/layout/flame/frame_boxes.c.
 * @param {CanvasRenderingContext2D} context
 * @param {Rect} rect
 * @param {Look} look
 */
function paintHatching(context, { x, y, width, height }, { ink }) {
  const stripes = new Path2D();
  for (let at = 0; at < width + height; at += STRIPE_PITCH) {
    stripes.moveTo(x + Math.min(at, width), y + height - Math.max(at - width, 0));
    stripes.lineTo(x + Math.max(at - height, 0), y + Math.max(height - at, 0));
  }
  context.strokeStyle = ink === "#ffffff" ? "#0007" : "#fff9";
  context.lineWidth = 2;
  context.stroke(stripes);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Theme} theme
 * @param {Rect} rect
 * @param {Look} look
 * @param {number} number  of the finding
 * @returns {Rect} what is left for the label
 */
function paintBadge(context, theme, rect, { fill, ink }, number) {
  const radius = Math.round(theme.fontSize * 0.6);
  const [x, y] = [rect.x + Math.min(radius + 3, rect.width / 2), rect.y + rect.height / 2];
  context.fillStyle = ink;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
  context.fillStyle = fill;
  context.font = fontOf(theme, true, Math.round(theme.fontSize * 0.85));
  const digit = String(number);
  context.fillText(digit, x - context.measureText(digit).width / 2, Math.round(y + radius / 2));
  const room = 2 * radius + 3;
  return { ...rect, x: rect.x + room, width: rect.width - room };
}

/**
 * The widest box of each finding's function, with the finding's number.
 * @param {View} view
 * @param {Box[]} boxes
 */
function badgesAmong(view, boxes) {
  /** @type {Map<number, Box>} */
  const widest = new Map();
  const widthOfBox = (/** @type {Box | undefined} */ box) => (box ? box.right - box.left : 0);
  for (const box of boxes) {
    const number = findingAbout(view, box.branch.frame);
    if (number && widthOfBox(box) > widthOfBox(widest.get(number))) widest.set(number, box);
  }
  const roomy = [...widest].filter(([, box]) => widthOfBox(box) > NARROWEST_BADGED);
  return new Map(roomy.map(([number, box]) => [box, number]));
}

/**
 * @param {Theme} theme
 * @param {Rect} rect
 */
function hasRoomForWords({ fontSize }, { width, height }) {
  return roomIn(width) >= fontSize / 2 && height >= fontSize * 0.9;
}

/**
 * The boxes of frames that have room for words.
 * @param {Theme} theme
 * @param {Box[][]} rows
 */
function labelledIn(theme, rows) {
  const isLabelled = (/** @type {Box} */ box) =>
    hasRoomForWords(theme, rectOf(theme, box, 0)) && !box.bunch && box.branch.frame >= 0;
  return rows.flatMap((row) => row.filter(isLabelled));
}

/** @type {Map<string, Map<string, number>>} by font, the widths of the texts measured so far */
const textWidths = new Map();

/**
 * A chart that is panned has the same labels again and again.
 * @param {CanvasRenderingContext2D} context
 * @param {string} font
 * @returns {Measure}
 */
function measurerOf(context, font) {
  const widths = textWidths.get(font) ?? new Map();
  if (widths.size > MOST_WIDTHS_KEPT) widths.clear();
  textWidths.set(font, widths);
  return (text) => {
    if (!widths.has(text)) {
      context.font = font;
      widths.set(text, context.measureText(text).width);
    }
    return widths.get(text);
  };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Chart} chart
 * @param {Rect} rect
 * @param {Words} words
 * @param {string} ink
 */
function paintLabel(context, { theme, rivalries }, { x, y, width, height }, words, ink) {
  const measureAt = (/** @type {number} */ size) =>
    measurerOf(context, fontOf(theme, words.bold, size));
  const { fontSize } = theme;
  const { name, figure, size } = words.standsIn
    ? {
        name: wholeName(measureAt(fontSize), words.names, 1, roomIn(width)),
        figure: "",
        size: fontSize,
      }
    : chooseLabel(measureAt, fontSize, width, words, rivalries);
  if (!name) return;
  const baseline = y + Math.round((height + 0.66 * size) / 2);
  const figureLeft = x + width - LABEL_PADDING - measureAt(size)(figure);
  context.font = fontOf(theme, words.bold, size);
  context.fillStyle = ink;
  context.fillText(name, x + LABEL_PADDING, baseline);
  if (figure) context.fillText(figure, figureLeft, baseline);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Chart} chart
 * @param {Box} box
 * @param {number} top
 */
function paintBox(context, chart, box, top) {
  const { view, theme } = chart;
  const look = lookOf(view, theme, box);
  const rect = rectOf(theme, box, top);
  context.fillStyle = look.fill;
  context.globalAlpha = look.opacity ?? 1;
  context.fillRect(rect.x, rect.y, rect.width, rect.height);
  context.globalAlpha = 1;
  if (look.hatched) paintHatching(context, rect, look);
  if (look.outlined) paintEdges(context, rect, theme.ink, 1);
  if (look.underlined) {
    context.fillStyle = theme.ink;
    context.fillRect(rect.x, rect.y + rect.height - 2, rect.width, 2);
  }
  if (!hasRoomForWords(theme, rect)) return;
  const badge = chart.badges.get(box);
  const rest = badge ? paintBadge(context, theme, rect, look, badge) : rect;
  if (hasRoomForWords(theme, rest)) paintLabel(context, chart, rest, wordsOn(view, box), look.ink);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Chart} chart
 * @param {Box[][]} rows  some of the chart's
 * @param {number} top  of the first row
 */
function paintRows(context, chart, rows, top) {
  const { rowHeight } = chart.theme;
  paintGrid(context, chart, top, rows.length * rowHeight);
  rows.forEach((boxes, row) => {
    for (const box of boxes) paintBox(context, chart, box, top + row * rowHeight);
  });
}
