// Draws the `cards` surface: a labelled row for each holder, on felt.

/** @import { Child } from "../ui/dom.js" */
/** @import { Layout } from "./layout.js" */

import { svg, svgText } from "../ui/dom.js";

const [LABEL_WIDTH, CARD_PITCH, ROW_PITCH, BORDER, MIN_ASPECT] = [1.6, 0.9, 1.3, 0.3, 1.45];
const CARD = { x: -0.4, y: -0.56, width: 0.8, height: 1.12, rx: 0.07 };
// Each suit is drawn in a square of 20 around the origin.
const SUITS = new Map([
  ["s", ["spades", "M0-10C3-5 9-2 9 3c0 5-6 6-8 2 0 2 1 4 3 5h-8c2-1 3-3 3-5-2 4-8 3-8-2 0-5 6-8 9-13z"]],
  ["h", ["hearts", "M0 9C-3 4-9 1-9-4c0-6 8-7 9-1 1-6 9-5 9 1 0 5-6 8-9 13z"]],
  ["d", ["diamonds", "M0-10 8 0 0 10-8 0z"]],
  [
    "c",
    ["clubs", "M-3-2a4.600 4.600 0 1 1 6 0 4.600 4.600 0 1 1-2 6c0 3 1 5 3 6h-8c2-1 3-3 3-6a4.600 4.600 0 1 1-2-6z"],
  ],
]);

/** @type {(board: Wire.Board, isFlipped: boolean) => Layout} */
export function layOutCards({ rows = [], columns = [], cells = [] }, isFlipped) {
  const count = Math.max(columns.length, 1, ...cells.map(({ column }) => column + 1));
  const height = Math.max(rows.length, 1, ...cells.map(({ row }) => row + 1)) * ROW_PITCH + 2 * BORDER;
  const width = Math.max(2 * LABEL_WIDTH + count * CARD_PITCH, MIN_ASPECT * height);
  /** @param {number} row */
  const yOf = (row) => BORDER + ((isFlipped ? rows.length - 1 - row : row) + 0.5) * ROW_PITCH;
  /** @param {number} column */
  const xOf = (column) => width / 2 + (column - (count - 1) / 2) * CARD_PITCH;
  return {
    width,
    height,
    cells: cells.map((cell) => ({ ...cell, x: xOf(cell.column), y: yOf(cell.row), isLabelled: false })),
    columns: [],
    rows: rows.map((text, row) => ({ text, y: yOf(row) })),
  };
}

/** @type {(layout: Layout) => Child} */
export const drawFelt = ({ width, height, rows }) => [
  ["felt", "vignette"].map((name) => svg("rect", { class: name, width, height })),
  svg("rect", { class: "felt-line", x: 0.14, y: 0.14, width: width - 0.28, height: height - 0.28, rx: 0.3 }),
  rows.map(({ text, y }) => svgText(text, { class: "holder", x: 0.14 + LABEL_WIDTH / 2, y })),
];

/** @param {{label?: string}} card */
export function faceOf({ label = "" }) {
  const [name, shape] = (label.length > 1 && SUITS.get(label.slice(-1))) || [];
  return { rank: name ? label.slice(0, -1).replace("T", "10") : label, name, shape };
}

/** @param {{label?: string, dark?: boolean}} cell */
export function cardName(cell) {
  const { rank, name } = faceOf(cell);
  return cell.dark ? "face down" : name ? `${rank} of ${name}` : rank;
}

/**
 * A card around the origin.
 * @type {(cell: Wire.Cell) => Child}
 */
export function drawCard(cell) {
  const { rank, name, shape } = faceOf(cell);
  const back = [
    svg("rect", { class: "back", x: -0.34, y: -0.5, width: 0.68, height: 1, rx: 0.04 }),
    svg("path", { class: "back-pattern", d: "M0-.4 .26 0 0 .4-.26 0zM0-.22 .14 0 0 .22-.14 0z" }),
  ];
  const face = shape
    ? [
        svgText(rank, { class: "rank", x: -0.17, y: -0.33 }),
        svg("path", { class: "suit", d: shape, transform: "translate(.08 .2) scale(.024)" }),
      ]
    : svgText(rank, { class: "rank alone" });
  return svg(
    "g",
    { class: ["playing-card", name] },
    svg("rect", { ...CARD, class: "shadow", y: CARD.y + 0.035 }),
    svg("rect", { ...CARD, class: "paper" }),
    cell.dark ? back : face,
  );
}
