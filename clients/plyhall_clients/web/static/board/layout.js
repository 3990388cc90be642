// Places a board's cells in the picture.

/** @import { Surface } from "./surfaces.js" */

/**
 * @typedef {Wire.Cell & {x: number, y: number, isLabelled: boolean}} PlacedCell
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {PlacedCell[]} cells Each with its centre.
 * @property {{text: string, x: number}[]} columns Those that have a label.
 * @property {{text: string, y: number}[]} rows
 */

/** @type {(board: Wire.Board, surface: Surface, isFlipped: boolean) => Layout} */
export function layOut({ columns = [], rows = [], cells = [] }, { inset, columnWidth = 1 }, isFlipped) {
  const lastColumn = Math.max(columns.length - 1, ...cells.map((cell) => cell.column));
  const lastRow = Math.max(rows.length - 1, ...cells.map((cell) => cell.row));
  /** @param {number} column */
  const xOf = (column) => inset + (isFlipped ? lastColumn - column : column) * columnWidth;
  /** @param {number} row */
  const yOf = (row) => inset + (isFlipped ? lastRow - row : row);
  return {
    width: lastColumn * columnWidth + 2 * inset,
    height: lastRow + 2 * inset,
    cells: cells.map((cell) => ({
      ...cell,
      x: xOf(cell.column),
      y: yOf(cell.row),
      isLabelled: Boolean(columns[cell.column]),
    })),
    columns: columns.map((text, column) => ({ text, x: xOf(column) })).filter(({ text }) => text),
    rows: rows.map((text, row) => ({ text, y: yOf(row) })).filter(({ text }) => text),
  };
}

/** @type {(one: {x: number, y: number}, other: {x: number, y: number}) => number} */
export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/**
 * @template {{x: number, y: number}} Item
 * @param {Item[]} items
 * @param {{x: number, y: number}} point
 * @returns {Item | undefined}
 */
export const nearest = (items, point) =>
  items.toSorted((one, other) => distance(one, point) - distance(other, point))[0];
