/**
 * An axis that holds all of `values`. It turns logarithmic where a few large ones would crush the rest, unless it must stay linear.
 * @param {number[]} values
 */
export function scaleFor(values, { linear = false } = {}) {
  const low = values.reduce((a, b) => Math.min(a, b), Infinity);
  const high = values.reduce((a, b) => Math.max(a, b), -Infinity);
  const logarithmic = !linear && low >= 0 && high > 10 * (low + 1);
  const bend = logarithmic ? Math.log1p : Number;
  /** From 0 to 1 for a value on the axis. @param {number} value */
  const share = (value) => (high > low ? (bend(value) - bend(low)) / (bend(high) - bend(low)) : 0.5 + value - low);
  return { low, high, logarithmic, share };
}
