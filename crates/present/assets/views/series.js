// Reading rows of numbers over time.

/** @import {Replay, Row} from 'aggro/types.js' */

export const NONE = -1;

/**
 * With the decimals that `aggro explain --at` needs to find the same tick.
 * @param {Replay} replay
 * @param {number} tick
 */
export const seconds = ({ rate }, tick) => (Math.floor((tick * 1000) / rate) / 1000).toFixed(3).replace(/0$/, '');

/**
 * The index of the row that holds on this tick; -1 before the first.
 * @param {Row[]} rows
 * @param {number} tick
 */
export function indexAt(rows, tick) {
  let [low, high] = [-1, rows.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (rows[middle][0] <= tick) low = middle;
    else high = middle - 1;
  }
  return low;
}

/**
 * @param {Row[]} rows
 * @param {number} tick
 * @returns {Row | undefined}
 */
export const rowAt = (rows, tick) => rows[indexAt(rows, tick)];

/**
 * @param {number} index
 * @returns {(row: Row) => number | null}
 */
export const column = (index, unit = 1) => (row) => (row[index] === NONE ? null : row[index] / unit);

/**
 * The stretches of time over which some columns keep their values, each with its first row.
 * @param {Row[]} rows
 * @param {number[]} columns
 * @param {number} end
 */
export function stretches(rows, columns, end) {
  const starts = rows.filter((row, at) => at === 0 || columns.some((index) => row[index] !== rows[at - 1][index]));
  return starts.map((row, at) => ({ from: row[0], to: starts[at + 1]?.[0] ?? end, row }));
}
