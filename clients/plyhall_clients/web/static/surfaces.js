// The board's background, for each `surface` of the protocol. A cell is one unit high.
// Each is given the cells with their centres, `x` and `y`, and the size of the whole.

import { svg, svgText } from "./dom.js";
import { seatClass } from "./pieces.js";

const [MIDDLE, RISING, FALLING] = [[[0, 0]], [[-1, 1], [1, -1]], [[-1, -1], [1, 1]]];
const PIPS = new Map([
  ["1", MIDDLE],
  ["2", RISING],
  ["3", [...RISING, ...MIDDLE]],
  ["4", [...RISING, ...FALLING]],
  ["5", [...RISING, ...FALLING, ...MIDDLE]],
  ["6", [...RISING, ...FALLING, [-1, 0], [1, 0]]],
]);

const square = ({ x, y }, classes) =>
  svg("rect", { class: classes, x: x - 0.5, y: y - 0.5, width: 1, height: 1 });
const circle = ({ x, y }, r, classes) => svg("circle", { class: classes, cx: x, cy: y, r });
const panel = ({ width, height }, classes) => svg("rect", { class: classes, width, height, rx: 0.1 });

const squares = {
  background: (cells) => cells.map((cell) => square(cell, cell.dark ? "dark" : "light")),
  highlight: (cell) => square(cell, "moved"),
  alert: (cell) => square(cell, "alert"),
};

const frame = {
  background: (cells, size) => [panel(size, "frame"), cells.map((cell) => circle(cell, 0.4, "hole"))],
  mark: (cell) => circle(cell, 0.45, cell.alert ? "halo strong" : "halo"),
};

const lines = {
  counters: true,
  background(cells, size) {
    const across = cells.filter(({ x }) => x < 1).map(({ y }) => `M.5 ${y}H${size.width - 0.5}`);
    const down = cells.filter(({ y }) => y < 1).map(({ x }) => `M${x} .5V${size.height - 0.5}`);
    const stars = cells.filter((cell) => cell.dark).map((cell) => circle(cell, 0.1, "star"));
    return [panel(size, "wood"), svg("path", { class: "grid", d: [...across, ...down] }), stars];
  },
  mark: ({ x, y, alert }) =>
    alert
      ? svg("path", { class: "cross", d: `M${x - 0.25} ${y - 0.25}l.5 .5m0-.5l-.5 .5` })
      : circle({ x, y }, 0.2, "last-stone"),
  // A label that is a seat's initial marks that seat's territory.
  emptyCell({ label }, seats) {
    const owner = seats.findIndex(({ role }) => role[0]?.toLowerCase() === label);
    const shape = { x: -0.15, y: -0.15, width: 0.3, height: 0.3 };
    return owner < 0 ? null : svg("rect", { class: ["disc", seatClass(seats, owner)], ...shape });
  },
};

const holes = {
  counters: true,
  // Rows of equilateral triangles are one unit apart when a half step is this wide.
  columnWidth: 1 / Math.sqrt(3),
  background: (cells, size) => [
    panel(size, "wood"),
    cells.filter((cell) => cell.dark).map((cell) => circle(cell, 0.55, "home")),
    cells.map((cell) => circle(cell, 0.2, "socket")),
  ],
  mark: (cell) => circle(cell, cell.piece ? 0.52 : 0.32, "halo strong"),
};

const points = {
  counters: true,
  background: (cells, size) => [panel(size, "felt"), stacksOf(cells, size).map(drawStack)],
  mark: (cell) => circle(cell, 0.47, "halo"),
  emptyCell: ({ label }) => drawDie(label),
};

function drawDie(face) {
  const pips = PIPS.get(face)?.map(([x, y]) => circle({ x: x * 0.22, y: y * 0.22 }, 0.08, "pip"));
  const body = svg("rect", { class: "die", x: -0.42, y: -0.42, width: 0.84, height: 0.84, rx: 0.14 });
  return [body, pips ?? svgText(face, { class: "caption" })];
}

// The cells of one column in one half, from the edge inwards. The middle row is for dice.
export function stacksOf(cells, { height }) {
  const stacks = new Map();
  const fromEdge = ({ y }) => Math.min(y, height - y);
  for (const cell of cells.filter(({ y }) => y !== height / 2).sort((one, other) => fromEdge(one) - fromEdge(other))) {
    const key = `${cell.x} ${cell.y < height / 2}`;
    stacks.set(key, [...(stacks.get(key) ?? []), cell]);
  }
  return [...stacks.values()];
}

// Draws a point's triangle. An unlabelled column, such as the bar, is drawn as a tray.
function drawStack(stack) {
  const [{ x, y, dark, isLabelled }, tip] = [stack[0], stack.at(-1).y];
  if (!isLabelled) return stack.map((cell) => square(cell, "tray"));
  const inwards = Math.sign(tip - y) / 2;
  const corners = `${x - 0.5},${y - inwards} ${x + 0.5},${y - inwards} ${x},${tip + inwards}`;
  return svg("polygon", { class: dark ? "dark-point" : "light-point", points: corners });
}

export function surfaceOf({ surface, cells }) {
  const others = new Map(Object.entries({ lines, holes, points }));
  return others.get(surface) ?? (cells.every((cell) => cell.dark) ? frame : squares);
}
