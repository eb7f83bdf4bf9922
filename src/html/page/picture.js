// Saves the view as a PNG, with the heading and legend that make it readable on its own.

const PICTURE_MARGIN = 16;
const PICTURE_SCALE = 2;
/** Browsers refuse a canvas of more pixels than this; Safari's limit is the lowest. */
const MOST_PIXELS = 16_000_000;

/**
 * @typedef {object} Run  text that is not broken between lines, perhaps after some swatches
 * @property {string} text
 * @property {string} colour
 * @property {boolean} [bold]
 * @property {string[]} [swatches]
 * @typedef {{ size: number, runs: Run[] }} Paragraph
 */

/**
 * @param {?string} text
 * @param {string} colour
 * @param {boolean} [bold]
 * @returns {Run[]}
 */
function wordsOf(text, colour, bold) {
  return text ? text.split(/(?<= )/).map((word) => ({ text: word, colour, bold })) : [];
}

/**
 * @param {View} view
 * @param {Theme} theme
 * @returns {Paragraph[]}
 */
function paragraphsOf(view, theme) {
  const { profile, metric, matching, state } = view;
  const { title, summary, findings, remark, subtitle, captions } = metric.packed.heading;
  const { ink, quiet, warning } = theme;
  const small = (/** @type {Run[]} */ runs) => ({ size: 13, runs });
  const sought = state.search.trim() || state.pick || highlightNames(profile);
  const legend = metric.packed.legend.flatMap(({ name, figure, swatches }) => {
    const fills = swatches.map((id) => swatchOf(profile, theme, id).fill);
    if (!name) return wordsOf(`${figure}  `, quiet);
    return { text: `${name} ${figure}    `, colour: ink, swatches: fills };
  });
  const sentences = findings.map(({ parts, source }, place) => [
    ...wordsOf(`${place + 1}. `, ink, true),
    ...parts.flatMap((part, place) => wordsOf(part, ink, place % 2 === 1)),
    ...wordsOf(source && `  ${source}`, quiet),
  ]);
  return [
    { size: 20, runs: [...wordsOf(`${title} `, ink, true), ...wordsOf(summary, ink)] },
    ...sentences.map((runs) => ({ size: 15, runs })),
    small(wordsOf(remark, ink)),
    small(wordsOf(subtitle, quiet)),
    ...captions.map(({ text, damage }) => small(wordsOf(text, damage ? warning : quiet))),
    small(wordsOf(describeView(view), quiet)),
    small(wordsOf(matching && `${sought}. ${describeMatching(profile, metric, matching)}.`, quiet)),
    small(legend),
  ].filter(({ runs }) => runs.length > 0);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Theme} theme
 * @param {Paragraph[]} paragraphs
 * @param {number} width
 * @returns {number} their height
 */
function paintParagraphs(context, theme, paragraphs, width) {
  const measure = (/** @type {string} */ text) => context.measureText(text).width;
  let baseline = 0;
  for (const { size, runs } of paragraphs) {
    let x = width;
    for (const { text, colour, bold, swatches = [] } of runs) {
      context.font = fontOf(theme, bold, size);
      const indent = swatches.length ? 12 * swatches.length + 6 : 0;
      const fitted = fitText(measure, text, width - indent);
      if (x + indent + measure(fitted.trimEnd()) >= width) {
        x = 0;
        baseline += Math.round(size * 1.45);
      }
      swatches.forEach((fill, place) => {
        context.fillStyle = fill;
        context.fillRect(Math.round(x) + 12 * place, baseline - 11, 12, 12);
      });
      context.fillStyle = colour;
      context.fillText(fitted, x + indent, baseline);
      x += indent + measure(fitted);
    }
  }
  return baseline + 12;
}

/**
 * Every row if they fit in a canvas, or else as many as do around those in sight.
 * @param {Chart} chart
 * @param {number} height  px that the rows may take
 */
function rowsToSave(chart, height) {
  const most = Math.max(Math.floor(height / chart.theme.rowHeight), 1);
  const { first, end } = chart.rowsInSight();
  const centred = Math.round((first + end - most) / 2);
  const start = Math.max(Math.min(centred, chart.rows.length - most), 0);
  chart.arrange({ first: start, end: start + most });
  return chart.rows.slice(start, start + most);
}

/** @param {Chart} chart */
function paintPicture(chart) {
  const { view, theme } = chart;
  const canvas = document.createElement("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const width = chart.geometry().width - 1;
  const fullWidth = width + 2 * PICTURE_MARGIN;
  const paragraphs = paragraphsOf(view, theme);

  // A first painting only measures, since sizing the canvas clears it.
  const spare = paintParagraphs(context, theme, paragraphs, width) + 5 * PICTURE_MARGIN;
  const rows = rowsToSave(chart, MOST_PIXELS / PICTURE_SCALE ** 2 / fullWidth - spare);
  if (rows.length < chart.rows.length) {
    const text = `${rows.length} of ${showCount(chart.rows.length, "row")} are shown.`;
    paragraphs.push({ size: 13, runs: wordsOf(text, theme.warning) });
  }
  const ticks = view instanceof TimeView ? ticksOf(view, chart.width) : [];
  const top =
    paintParagraphs(context, theme, paragraphs, width) + (ticks.length ? PICTURE_MARGIN : 0);
  canvas.width = fullWidth * PICTURE_SCALE;
  canvas.height = (top + rows.length * theme.rowHeight + 1.5 * PICTURE_MARGIN) * PICTURE_SCALE;

  context.fillStyle = theme.background;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(PICTURE_SCALE, PICTURE_SCALE);
  context.translate(PICTURE_MARGIN, PICTURE_MARGIN / 2);
  paintParagraphs(context, theme, paragraphs, width);
  context.font = fontOf(theme);
  context.fillStyle = theme.quiet;
  for (const { x, text } of ticks) context.fillText(text, x, top - 4);
  paintRows(context, chart, rows, top);
  return canvas;
}

/** @param {Chart} chart */
function savePicture(chart) {
  const { heading, name } = chart.view.metric.packed;
  const link = document.createElement("a");
  link.download = `${heading.title}-${name}.png`.replace(/[^\p{L}\p{N}._-]+/gu, "_");
  link.href = paintPicture(chart).toDataURL("image/png");
  link.click();
}
