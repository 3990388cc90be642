// Draws a piece around the origin, one unit across. Sides differ in shape or shade, not only in hue.

/** @import { Child } from "../ui/dom.js" */

import { svg, svgText } from "../ui/dom.js";
import { CHESSMEN } from "./chessmen.js";

const NAMED_COLOURS = ["white", "black", "red", "yellow", "green", "blue", "purple", "orange"];
const [DISCS, RINGS, CROWNED] = ["●◉⛂⛃", "○◎⛀⛁", "◉◎⛃⛁"];
const AS_TEXT_NOT_EMOJI = "\uFE0E";
const CROWN = "M-.17 .15-.22-.11-.09 0 0-.18 .09 0 .22-.11 .17 .15Z";
const STROKES = new Map([
  ["X", "M-.24-.24 .24 .24M.24-.24-.24 .24"],
  ["O", "M0-.27a.27 .27 0 0 1 0 .54a.27 .27 0 0 1 0-.54"],
]);

/** @typedef {{radius: number, isTurned?: boolean, allAreDiscs?: boolean}} PieceStyle */

/**
 * The class that gives a seat its colours.
 * @type {(seats: readonly {role: string}[], seat: number) => string}
 */
export function seatClass(seats, seat) {
  const role = seats[seat]?.role.toLowerCase();
  return `side-${NAMED_COLOURS.includes(role) ? role : seat % 6}`;
}

/**
 * A turned disc has grooves, like a draughtsman. Any other is smooth, like a stone or a marble.
 * @type {(piece: Wire.Piece, seats: readonly {role: string}[], style: PieceStyle, label?: string) => Child}
 */
export function drawPiece(piece, seats, style, label = "") {
  const [symbol] = piece.symbol;
  const classes = ["piece", seatClass(seats, piece.seat)];
  const isRound = (DISCS + RINGS).includes(symbol);
  if (isRound || style.allAreDiscs) {
    return svg("g", { class: classes }, drawDisc(symbol, style, label || (isRound ? "" : symbol)));
  }
  const tag = label && svgText(label, { class: "tag", x: 0.34, y: 0.34 });
  return svg("g", { class: classes }, drawFigure(symbol), tag);
}

/**
 * What a screen reader calls a piece: `White knight`.
 * @type {(piece: Wire.Piece, seats: readonly {role: string}[]) => string}
 */
export function pieceName({ seat, symbol: [symbol] }, seats) {
  const role = seats[seat]?.role ?? "";
  if (DISCS.includes(symbol) || RINGS.includes(symbol)) return CROWNED.includes(symbol) ? `${role} king` : role;
  return symbol === role ? role : `${role} ${CHESSMEN.get(symbol)?.name ?? symbol}`;
}

/**
 * The chessman that a step such as `q` names, in the colour of another, for a promotion.
 * @type {(piece: Wire.Piece, step: string) => Wire.Piece | null}
 */
export function promoted(piece, step) {
  const symbol = [...CHESSMEN].find(([, { letter }]) => letter === step)?.[0];
  return symbol && CHESSMEN.has(piece.symbol[0]) ? { ...piece, symbol } : null;
}

/** @type {(symbol: string, style: PieceStyle, print: string) => Child} */
function drawDisc(symbol, { radius, isTurned }, print) {
  const isCrowned = CROWNED.includes(symbol);
  return [
    svg("circle", { class: "shadow", cx: 0.015, cy: 0.045, r: radius }),
    svg("circle", { class: "disc", r: radius }),
    isTurned && svg("circle", { class: "groove", r: 0.76 * radius }),
    isTurned && !print && !isCrowned && svg("circle", { class: "groove", r: 0.48 * radius }),
    svg("circle", { class: ["gloss", isTurned && "matt"], r: radius }),
    print ? svgText(print, { class: "print" }) : isCrowned && svg("path", { class: "crown", d: CROWN }),
    !print && !isCrowned && RINGS.includes(symbol) && svg("circle", { class: "pupil", r: 0.3 * radius }),
  ];
}

/** @type {(symbol: string) => Child} */
function drawFigure(symbol) {
  const chessman = CHESSMEN.get(symbol);
  if (chessman) {
    return svg(
      "g",
      { class: "chessman", transform: "translate(-.5 -.5) scale(.01)" },
      chessman.parts.map((d) => [svg("path", { class: "body", d }), svg("path", { class: "shading", d })]),
      svg("path", { class: "engraving", d: chessman.lines }),
    );
  }
  const stroke = STROKES.get(symbol.toUpperCase());
  return stroke ? svg("path", { class: "stroke", d: stroke }) : svgText(symbol + AS_TEXT_NOT_EMOJI, { class: "glyph" });
}

/**
 * The piece that a seat has most of, such as a pawn. Before it has any, it is a guess.
 * @type {(cells: Wire.Cell[], seats: readonly {role: string}[], seat: number) => Wire.Piece}
 */
export function commonestPiece(cells, seats, seat) {
  const own = cells.flatMap(({ piece }) => (piece?.seat === seat ? piece : []));
  const kinds = [...Map.groupBy(own, ({ symbol }) => symbol).values()].sort((one, other) => other.length - one.length);
  const { role } = seats[seat];
  return kinds[0]?.[0] ?? { seat, letter: role[0], symbol: role.length === 1 ? role : "●○"[seat % 2] };
}
