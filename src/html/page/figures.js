// Weights as people read them, by the rules of src/base/units.c. tests/data/vectors.json holds the
// two to the same results.

const TIME_UNITS = ["ns", "µs", "ms", "s"];

/**
 * @param {number} value
 * @param {number} decimals
 */
function showFixed(value, decimals) {
  // printf rounds an exact half to the even digit, and toFixed() away from zero.
  const scaled = value * 10 ** decimals;
  const exactHalf = Number.isInteger(value * 2 ** (decimals + 1)) && scaled % 2 === 0.5;
  return (exactHalf ? Math.floor(scaled) / 10 ** decimals : value).toFixed(decimals);
}

/**
 * @param {number} value
 * @param {number} decimals
 */
function grouped(value, decimals) {
  const fixed = showFixed(value, decimals);
  return fixed.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/**
 * Three significant digits, but every digit before the point.
 * @param {number} value
 */
function significant(value) {
  if (value < 9.995) return grouped(value, 2);
  return grouped(value, value < 99.95 ? 1 : 0);
}

/** @param {number} nanoseconds */
function showDuration(nanoseconds) {
  if (nanoseconds === 0) return "0 s";
  let value = nanoseconds;
  let unit = 0;
  for (; value >= 999.5 && unit < 3; unit++) value /= 1000;
  const whole = Number.isInteger(value) && unit < 3;
  return `${whole ? value : significant(value)} ${TIME_UNITS[unit]}`;
}

/** @param {number} bytes */
function showBytes(bytes) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
  let value = bytes;
  let unit = 0;
  for (; value >= 1023.5 && unit < units.length - 1; unit++) value /= 1024;
  return `${unit ? significant(value) : grouped(value, 0)} ${units[unit]}`;
}

/**
 * @param {Unit} unit
 * @param {number} weight
 */
function showWeight({ dimension, unitNs, decimals }, weight) {
  const value = weight / 10 ** decimals;
  if (dimension === "time") return showDuration(value * unitNs);
  if (dimension === "bytes") return showBytes(value);
  if (decimals > 2 && value >= 1) return grouped(value, value < 1000 ? 2 : 0);
  return decimals ? grouped(value, decimals).replace(/\.?0*$/, "") : grouped(value, 0);
}

/**
 * The same, with a count's noun.
 * @param {Unit} unit
 * @param {number} weight
 */
function showAmount(unit, weight) {
  return showWeight(unit, weight) + unit.noun;
}

/** @param {number} fraction */
function showShare(fraction) {
  if (fraction > 0 && fraction < 0.0005) return "<0.1%";
  return `${showFixed(100 * fraction, fraction === 0 || fraction === 1 ? 0 : 1)}%`;
}

/** @param {number} value */
function signOf(value) {
  if (Math.abs(value) < 0.0005) return "";
  return value > 0 ? "+" : "−";
}

/**
 * @param {Unit} unit
 * @param {number} change
 */
function showChange(unit, change) {
  return signOf(change) + showWeight(unit, Math.abs(change));
}

/** @param {number} fraction */
function showPoints(fraction) {
  return `${signOf(fraction)}${showFixed(100 * Math.abs(fraction), 1)} pp`;
}

/**
 * @param {Side} side
 * @param {number} weight
 */
function shareOf(side, weight) {
  return side.total[0] ? weight / side.total[0] : 0;
}

/**
 * @param {number} count
 * @param {string} noun
 */
function showCount(count, noun) {
  return `${grouped(count, 0)} ${noun}${count === 1 ? "" : "s"}`;
}
