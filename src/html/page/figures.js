// Weights as people read them, by the rules of src/base/units.c.

/**
 * @param {number} value
 * @param {number} decimals
 */
function grouped(value, decimals) {
  // printf rounds an exact half to the even digit, and toFixed() away from zero.
  const scaled = value * 10 ** decimals;
  const exactHalf = Number.isInteger(value * 2 ** (decimals + 1)) && scaled % 2 === 0.5;
  const fixed = (exactHalf ? Math.floor(scaled) / 10 ** decimals : value).toFixed(decimals);
  return fixed.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** @param {number} value */
function significant(value) {
  return grouped(value, value < 9.995 ? 2 : value < 99.95 ? 1 : 0);
}

/** @param {number} nanoseconds */
function showDuration(nanoseconds) {
  const units = ["ns", "µs", "ms", "s"];
  let value = nanoseconds;
  let unit = value === 0 ? 3 : 0;
  for (; value >= 999.5 && unit < 3; unit++) value /= 1000;
  const whole = value === 0 || (Number.isInteger(value) && unit < 3);
  return `${whole ? value : significant(value)} ${units[unit]}`;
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
 * @param {Side} side
 * @param {number} weight
 */
function showWeight(side, weight) {
  const value = weight * side.unit;
  if (side.dimension === "time") return showDuration(value);
  if (side.dimension === "bytes") return showBytes(value);
  return value.toLocaleString("en-US", { maximumFractionDigits: value < 1 ? 9 : 2 });
}

/**
 * @param {Side} side
 * @param {number} weight
 */
function shareOf(side, weight) {
  return side.total[0] ? weight / side.total[0] : 0;
}

/** @param {number} fraction */
function showShare(fraction) {
  if (fraction > 0 && fraction < 0.0005) return "<0.1%";
  return `${grouped(100 * fraction, fraction === 0 || fraction === 1 ? 0 : 1)}%`;
}

/**
 * The words for one diff's figures: amounts, or with --normalize shares.
 * @param {Side} before
 * @param {Side} after
 * @param {boolean} normalize
 */
function diffFigures(before, after, normalize) {
  /** @type {(side: Side, weight: number) => string} */
  const show = (side, weight) =>
    normalize ? showShare(shareOf(side, weight)) : showWeight(side, weight);
  /** @type {(from: number, to: number) => number} */
  const amount = (from, to) => (normalize ? shareOf(after, to) - shareOf(before, from) : to - from);
  /** @type {(from: number, to: number) => string} */
  const change = (from, to) => {
    const size = Math.abs(amount(from, to));
    const sign = ["−", "", "+"][Math.sign(amount(from, to)) + 1];
    return sign + (normalize ? `${grouped(100 * size, 1)} pp` : showWeight(after, size));
  };
  return { show, amount, change };
}
