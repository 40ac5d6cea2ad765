// Cells by their index, for every game that is played on a minefield.

/** @import { Point } from "../../core/web/viewer.js" */

/** @param {number} cell @param {number} width @returns {Point} */
export const centreOf = (cell, width) => [(cell % width) + 0.5, Math.floor(cell / width) + 0.5];

/** @param {Point} point @param {number} width */
export const cellAt = ([x, y], width) => Math.floor(y) * width + Math.floor(x);

/** @param {number} cell @param {number} width */
export const nameOf = (cell, width) => `(${centreOf(cell, width).map(Math.floor)})`;

/**
 * Each cell's chance of a mine at one of the steps, in thousandths; null where it was not counted.
 * @param {{ risks?: number[] | null }[]} steps The usual risk, then pairs of a cell and its new risk (-1: the usual).
 * @param {number} index
 * @param {number} cells
 */
export function risksAfter(steps, index, cells) {
  const rest = steps[index]?.risks?.[0];
  if (rest === undefined) return null;
  const codes = new Int16Array(cells).fill(-1);
  for (const step of steps.slice(0, index + 1)) {
    const changes = step.risks ?? [];
    for (let i = 1; i < changes.length; i += 2) codes[changes[i]] = changes[i + 1];
  }
  return codes.map((code) => (code < 0 ? rest : code));
}
