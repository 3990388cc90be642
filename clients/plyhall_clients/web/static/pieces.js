// Draws a piece around the origin, one unit across. Sides differ in shape or shade, not only in hue.

import { svg, svgText } from "./dom.js";

const NAMED_COLOURS = ["white", "black", "red", "yellow", "green", "blue", "purple", "orange"];
const [SOLID_CHESSMEN, HOLLOW_CHESSMEN] = ["♚♛♜♝♞♟", "♔♕♖♗♘♙"];
const [DISCS, RINGS, CROWNED] = ["●◉⛂⛃", "○◎⛀⛁", "◉◎⛃⛁"];
const AS_TEXT_NOT_EMOJI = "\uFE0E";
const CROWN = "M-.2 .15 -.24-.14 -.1 0 0-.2 .1 0 .24-.14 .2 .15Z";

// The class that gives a seat its colours.
export function seatClass(seats, seat) {
  const role = seats[seat]?.role.toLowerCase();
  return `side-${NAMED_COLOURS.includes(role) ? role : seat % 6}`;
}

// On a board of `counters`, a symbol that is no disc is printed on one.
export function drawPiece({ piece, label }, seats, { counters }) {
  const [symbol] = piece.symbol;
  const group = (...parts) => svg("g", { class: ["piece", seatClass(seats, piece.seat)] }, parts);
  const isRound = (DISCS + RINGS).includes(symbol);
  if (!isRound && !counters) {
    const solid = SOLID_CHESSMEN[HOLLOW_CHESSMEN.indexOf(symbol)] ?? symbol;
    const tag = label && svgText(label, { class: "tag", x: 0.34, y: 0.34 });
    return group(svgText(solid + AS_TEXT_NOT_EMOJI, { class: "glyph" }), tag);
  }
  const disc = svg("circle", { class: "disc", r: counters ? 0.47 : 0.4 });
  if (label || !isRound) return group(disc, svgText(label || symbol, { class: "print" }));
  if (CROWNED.includes(symbol)) return group(disc, svg("path", { class: "crown", d: CROWN }));
  return group(disc, RINGS.includes(symbol) && svg("circle", { class: "ring", r: 0.22 }));
}
