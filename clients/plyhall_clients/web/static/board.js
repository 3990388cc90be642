// Draws any game's board from the server's neutral view.

import { drawCards } from "./cards.js";
import { svg, svgText } from "./dom.js";
import { drawPiece } from "./pieces.js";
import { stacksOf, surfaceOf } from "./surfaces.js";

// `moved` names the cells of the last move. Returns null for a game without a board.
export function drawBoard(board, { seats, moved, flipped }) {
  if (board.surface === "cards") return drawCards(board, { flipped });
  if (!board.cells) return null;
  const surface = surfaceOf(board);
  const layout = layOut(board, surface.columnWidth ?? 1, flipped && board.flips);
  const { cells, size } = layout;
  const isMoved = (cell) => moved.includes(cell.name);
  const pictures = [
    surface.background(cells, size),
    cells.filter(isMoved).map((cell) => surface.highlight?.(cell)),
    cells.filter((cell) => cell.alert).map((cell) => surface.alert?.(cell)),
    cells.map((cell) => drawContent(cell, seats, surface)),
    cells.filter((cell) => isMoved(cell) || cell.alert).map((cell) => surface.mark?.(cell)),
  ];
  // Labels keep one size on the screen, however many cells there are.
  const margin = Math.max(size.width, size.height) / 20;
  const labels = drawLabels(board, layout, margin);
  const viewBox = [-margin, -margin, size.width + 2 * margin, size.height + 2 * margin];
  return svg("svg", { viewBox, role: "img", "aria-label": describe(cells, seats) }, pictures, labels);
}

function layOut({ columns = [], rows = [], cells }, columnWidth, isFlipped) {
  const columnCount = Math.max(columns.length, ...cells.map((cell) => cell.column + 1));
  const rowCount = Math.max(rows.length, ...cells.map((cell) => cell.row + 1));
  const inset = columnWidth < 1 ? 0.8 : 0.5;
  const xOf = (column) => inset + (isFlipped ? columnCount - 1 - column : column) * columnWidth;
  const yOf = (row) => inset + (isFlipped ? rowCount - 1 - row : row);
  return {
    xOf,
    yOf,
    size: { width: (columnCount - 1) * columnWidth + 2 * inset, height: rowCount - 1 + 2 * inset },
    cells: cells.map((cell) => ({
      ...cell,
      x: xOf(cell.column),
      y: yOf(cell.row),
      isLabelled: Boolean(columns[cell.column]),
    })),
  };
}

function drawContent(cell, seats, surface) {
  if (!cell.piece && !cell.label) return null;
  const isNumber = cell.label === cell.name;
  const caption = (place) => svgText(cell.label, { class: "caption", ...place });
  const content = [
    cell.piece && drawPiece(isNumber ? { piece: cell.piece } : cell, seats, surface),
    isNumber && caption({ class: "caption number", x: -0.38, y: -0.39 }),
    !isNumber && !cell.piece && (surface.emptyCell?.(cell, seats) ?? caption()),
  ];
  return svg("g", { transform: `translate(${cell.x} ${cell.y})`, "data-cell": cell.name }, content);
}

function drawLabels({ columns = [], rows = [], surface }, { xOf, yOf, cells, size }, margin) {
  const label = (text, x, y) => text && svgText(text, { x, y });
  const [before, after] = [-margin / 2, size.height + margin / 2];
  const alongTheEdges =
    surface === "points"
      ? stacksOf(cells, size).map(([{ step, x, y, isLabelled }]) =>
          label(isLabelled && step, x, y < size.height / 2 ? before : after),
        )
      : columns.map((text, column) => label(text, xOf(column), after));
  const beside = rows.map((text, row) => label(text, before, yOf(row)));
  return svg("g", { class: "labels", "font-size": 50 * margin }, alongTheEdges, beside);
}

// Lists the pieces for a screen reader.
function describe(cells, seats) {
  const sides = seats.map(({ role }, seat) => {
    const own = cells.filter((cell) => cell.piece?.seat === seat);
    return `${role}: ${own.map((cell) => `${cell.piece.letter} ${cell.name}`).join(", ") || "none"}.`;
  });
  return sides.join(" ");
}
