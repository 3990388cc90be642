// Draws any game's board from the server's neutral view.

/** @import { Child, Description } from "../ui/dom.js" */
/** @import { PlacedCell } from "./layout.js" */
/** @import { Surface } from "./surfaces.js" */

import { svg, svgText } from "../ui/dom.js";
import { cardName, drawCard, drawFelt, layOutCards } from "./cards.js";
import { layOut } from "./layout.js";
import { drawPiece, pieceName } from "./pieces.js";
import { circle, surfaceOf } from "./surfaces.js";

/**
 * @typedef {Partial<Record<"moved" | "selected" | "premove" | "hint" | "mistake" | "target", string[]>>} Marks
 *   The names of the cells to highlight in each way.
 * @typedef {readonly {role: string}[]} Seats
 */

/** @type {Surface} */
const CARD_TABLE = {
  pieces: { radius: 0.4 },
  inset: 0,
  motion: "appear",
  background: drawFelt,
  under: (cell, kind) => circle(cell, 0.62, ["halo", kind]),
};

/** @param {Wire.Board | undefined} board */
export const hasPicture = (board) => Boolean(board?.cells) || board?.surface === "cards";

/** One position, laid out for drawing. */
export class Picture {
  /**
   * @param {Wire.Board} board
   * @param {Seats} seats
   * @param {boolean} flipped
   */
  constructor(board, seats, flipped) {
    this.isFlipped = flipped && Boolean(board.flips);
    this.hasCards = board.surface === "cards";
    this.hasLines = board.surface === "lines";
    this.seats = seats;
    this.surface = this.hasCards ? CARD_TABLE : surfaceOf(board);
    this.layout = this.hasCards ? layOutCards(board, this.isFlipped) : layOut(board, this.surface, this.isFlipped);
    this.viewBox = `0 0 ${this.layout.width} ${this.layout.height}`;
  }

  /** @type {(marks?: Marks) => Child} */
  draw(marks = {}) {
    const { layout, surface } = this;
    const { target: targets = [], ...others } = marks;
    /** @param {string[]} names */
    const named = (names) => layout.cells.filter(({ name }) => names.includes(name));
    const alert = layout.cells.filter((cell) => cell.alert).map(({ name }) => name);
    /** @param {Surface["over"]} highlight */
    const highlights = (highlight) =>
      Object.entries({ ...others, alert }).map(([kind, names]) => named(names).map((cell) => highlight?.(cell, kind)));
    const contents = layout.cells.flatMap((cell) => {
      const content = this.drawContent(cell);
      const attributes = { key: cell.name, "data-content": cell.name, transform: `translate(${cell.x} ${cell.y})` };
      return content ? svg("g", attributes, svg("g", { class: cell.alert && "alerted" }, content)) : [];
    });
    const layers = [
      surface.background(layout),
      highlights(surface.under),
      contents,
      surface.foreground?.(layout),
      highlights(surface.over),
      named(targets).map((cell) => {
        const classes = ["target", cell.piece && "ring", surface.hasSmallCells && "bright"];
        return circle(cell, cell.piece ? 0.45 : surface.hasSmallCells ? 0.27 : 0.16, classes);
      }),
    ];
    return svg(
      "g",
      { "aria-hidden": "true" },
      layers.map((layer) => svg("g", {}, layer)),
    );
  }

  /**
   * What lies on a cell, around the origin.
   * @type {(cell: PlacedCell) => Child}
   */
  drawContent(cell) {
    if (this.hasCards) return drawCard(cell);
    if (cell.name === "cube" && this.surface.cube) return this.surface.cube(cell, this.seats);
    const label = cell.label === cell.name ? "" : cell.label; // The surface draws a square's number.
    if (cell.piece) return drawPiece(cell.piece, this.seats, this.surface.pieces, label);
    return label && (this.surface.emptyCell?.(cell, this.seats) || svgText(label, { class: "caption" }));
  }

  /**
   * A cell's accessible name: `e4, White pawn`.
   * @param {Wire.Cell} cell
   */
  nameOf(cell) {
    if (this.hasCards) return `${cell.name}, ${cardName(cell)}`;
    const label = cell.label !== cell.name && cell.label;
    const dead = this.hasLines && cell.alert && "dead";
    return [cell.name, cell.piece && pieceName(cell.piece, this.seats), label, dead].filter(Boolean).join(", ");
  }
}

/**
 * A small, still picture of a board.
 * @type {(board: Wire.Board, seats: Seats) => Description}
 */
export function thumbnail(board, seats) {
  const picture = new Picture(board, seats, false);
  return svg(
    "svg",
    { class: "thumbnail", viewBox: picture.viewBox, preserveAspectRatio: "xMidYMid slice", "aria-hidden": "true" },
    picture.draw(),
  );
}
