// Draws the `cards` surface: a labelled row for each holder.

import { svg, svgText } from "./dom.js";

const SUITS = new Map(Object.entries({ s: "♠", h: "♥", d: "♦", c: "♣" }));
const [LABEL_WIDTH, CARD_PITCH, ROW_PITCH, BORDER] = [1.5, 0.9, 1.3, 0.2];

export function drawCards({ rows = [], columns = [], cells = [], flips }, { flipped }) {
  const yOf = (row) => BORDER + ((flipped && flips ? rows.length - 1 - row : row) + 0.5) * ROW_PITCH;
  const width = 2 * LABEL_WIDTH + Math.max(columns.length, 1) * CARD_PITCH;
  const height = rows.length * ROW_PITCH + 2 * BORDER;
  const description = cells.map(({ name, label, dark }) => `${name}: ${dark ? "hidden" : label}.`);
  return svg(
    "svg",
    { viewBox: [0, 0, width, height], role: "img", "aria-label": description },
    svg("rect", { class: "felt", width, height, rx: 0.3 }),
    rows.map((name, row) => svgText(name, { class: "holder", x: LABEL_WIDTH / 2, y: yOf(row) })),
    cells.map((cell) => drawCard(cell, LABEL_WIDTH + (cell.column + 0.5) * CARD_PITCH, yOf(cell.row))),
  );
}

function drawCard({ name, label = "", dark }, x, y) {
  const suit = label.length > 1 && SUITS.get(label.at(-1));
  const face = suit ? `${label.slice(0, -1)}${suit}\uFE0E` : label;
  const classes = ["card", dark && "face-down", ["♥", "♦"].includes(suit) && "red-suit"];
  return svg(
    "g",
    { class: classes, transform: `translate(${x} ${y})`, "data-cell": name },
    svg("rect", { x: -0.39, y: -0.55, width: 0.78, height: 1.1, rx: 0.08 }),
    svgText(face),
  );
}
