// Reads a board whose surface is `points` (backgammon) as stacks of pieces.

/**
 * The cells of each column in each half of the board, from the edge inwards. The middle row is for dice.
 * @template {Wire.Cell} Cell
 * @param {Cell[]} cells
 */
export function stacksOf(cells) {
  const lastRow = Math.max(...cells.map(({ row }) => row));
  /** @param {Cell} cell */
  const fromEdge = ({ row }) => Math.min(row, lastRow - row);
  const stacked = cells.filter(({ row }) => 2 * row !== lastRow).sort((one, other) => fromEdge(one) - fromEdge(other));
  return [...Map.groupBy(stacked, ({ column, row }) => `${column} ${2 * row < lastRow}`).values()];
}

/**
 * The cell of the top piece on a step's stack, or its first cell if it is empty.
 * @type {(cells: Wire.Cell[], step: string) => Wire.Cell}
 */
export function topOf(cells, step) {
  const stack = stackAt(cells, step);
  return stack.findLast((cell) => cell.piece) ?? stack[0];
}

/**
 * The cells after one piece has moved. Opposing pieces on the target are removed.
 * @type {(cells: Wire.Cell[], origin: string, target: string) => Wire.Cell[]}
 */
export function withPieceMoved(cells, origin, target) {
  const [from, to] = [stackAt(cells, origin), stackAt(cells, target)];
  const staying = piecesIn(from);
  const moving = staying.splice(-1);
  const joined = [...piecesIn(to).filter(({ seat }) => seat === moving[0]?.seat), ...moving];
  const changed = new Map([...filled(from, staying), ...filled(to, joined)].map((cell) => [cell.name, cell]));
  return cells.map((cell) => changed.get(cell.name) ?? cell);
}

/** @type {(cells: Wire.Cell[], step: string) => Wire.Cell[]} */
const stackAt = (cells, step) => stacksOf(cells).find(([first]) => first.step === step) ?? [];

/**
 * If there are more pieces than cells, a label gives their number.
 * @param {Wire.Cell[]} stack
 */
function piecesIn(stack) {
  const shown = stack.flatMap(({ piece }) => piece ?? []);
  const length = Math.max(shown.length, ...stack.map(({ label }) => Number(label) || 0));
  return Array.from({ length }, (_, index) => shown[index] ?? shown[0]);
}

/** @type {(stack: Wire.Cell[], pieces: Wire.Piece[]) => Wire.Cell[]} */
const filled = (stack, pieces) =>
  stack.map((cell, index) => {
    const isOverfull = pieces.length > stack.length && index === stack.length - 1;
    return { ...cell, piece: pieces[index], label: isOverfull ? `${pieces.length}` : "" };
  });
