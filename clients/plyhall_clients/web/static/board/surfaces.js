// How each `surface` of the protocol is drawn. A row of cells is one unit high.

/** @import { Child } from "../ui/dom.js" */
/** @import { Layout, PlacedCell } from "./layout.js" */
/** @import { PieceStyle } from "./pieces.js" */

import { svg, svgText } from "../ui/dom.js";
import { seatClass } from "./pieces.js";
import { stacksOf } from "./stacks.js";

/**
 * @typedef {object} Surface
 * @property {PieceStyle} pieces
 * @property {number} inset From the board's edge to the centre of the nearest cell.
 * @property {number} [columnWidth]
 * @property {boolean} [hasSmallCells] Legal targets are then drawn bolder.
 * @property {"slide" | "drop" | "appear"} motion How a piece comes to a cell.
 * @property {(layout: Layout) => Child} background
 * @property {(layout: Layout) => Child} [foreground] Lies over the pieces.
 * @property {(cell: PlacedCell, kind: string) => Child} [under] A highlight beneath a cell's piece.
 * @property {(cell: PlacedCell, kind: string) => Child} [over] A highlight on top of it.
 * @property {(cell: PlacedCell, seats: readonly {role: string}[]) => Child} [emptyCell] Draws an empty cell's label.
 * @property {(cell: PlacedCell, seats: readonly {role: string}[]) => Child} [cube] Draws the cell named `cube`.
 */

// biome-ignore format: a diagonal reads best on one line
const [MIDDLE, RISING, FALLING] = [[[0, 0]], [[-1, 1], [1, -1]], [[-1, -1], [1, 1]]];
const PIPS = new Map([
  ["1", MIDDLE],
  ["2", RISING],
  ["3", [...RISING, ...MIDDLE]],
  ["4", [...RISING, ...FALLING]],
  ["5", [...RISING, ...FALLING, ...MIDDLE]],
  ["6", [...RISING, ...FALLING, [-1, 0], [1, 0]]],
]);

/** @typedef {{x: number, y: number}} Point */
/** @type {(centre: Point, classes: unknown, side?: number, rx?: number) => Child} */
const square = ({ x, y }, classes, side = 1, rx = 0) =>
  svg("rect", { class: classes, x: x - side / 2, y: y - side / 2, width: side, height: side, rx });
/** @type {(centre: Point, r: number, classes: unknown) => Child} */
export const circle = ({ x, y }, r, classes) => svg("circle", { class: classes, cx: x, cy: y, r });
/** @type {(layout: Layout, material: string) => Child} */
const panel = ({ width, height }, material) =>
  [material, "vignette"].map((name) => svg("rect", { class: name, width, height }));

/**
 * Labels below and to the left of the cells, `distance` from their centres.
 * @type {(layout: Layout, distance: number, classes: string) => Child}
 */
function edgeLabels({ columns, rows, cells }, distance, classes) {
  const left = Math.min(...cells.map(({ x }) => x)) - distance;
  const bottom = Math.max(...cells.map(({ y }) => y)) + distance;
  return svg(
    "g",
    { class: ["labels", classes] },
    columns.map(({ text, x }) => svgText(text, { x, y: bottom })),
    rows.map(({ text, y }) => svgText(text, { x: left, y })),
  );
}

/** @type {Surface} */
const squares = {
  pieces: { radius: 0.39, isTurned: true },
  inset: 0.5,
  motion: "slide",
  background({ cells, columns, rows, height, width }) {
    /** @type {(text: string, x: number, y: number) => Child} */
    const corner = (text, x, y) => {
      const isOnDark = cells.some((cell) => cell.dark && Math.abs(cell.x - x) < 0.5 && Math.abs(cell.y - y) < 0.5);
      return svgText(text, { class: isOnDark ? "on-dark" : "on-light", x, y });
    };
    const size = Math.min(2 * Math.max(width, height) + 2, 24);
    const edge = size / 160;
    return [
      cells.map((cell) => square(cell, cell.dark ? "dark" : "light")),
      svg(
        "g",
        { class: "labels", "font-size": size },
        columns.map(({ text, x }) => corner(text, x + 0.5 - 0.8 * edge, height - 1.1 * edge)),
        rows.map(({ text, y }) => corner(text, 0.8 * edge, y - 0.5 + 1.1 * edge)),
        cells.filter(({ label, name }) => label === name).map(({ name, x, y }) => corner(name, x - 0.37, y - 0.39)),
      ),
    ];
  },
  under: (cell, kind) => square(cell, ["tint", kind]),
};

/** @type {Surface} */
const frame = {
  pieces: { radius: 0.43, isTurned: true },
  inset: 0.8,
  motion: "drop",
  background: ({ width, height }) => svg("rect", { class: "behind-frame", width, height }),
  foreground(layout) {
    const holes = layout.cells.map(({ x, y }) => `M${x} ${y - 0.41}a.41 .41 0 0 0 0 .82a.41 .41 0 0 0 0-.82z`);
    const d = `M0 0H${layout.width}V${layout.height}H0z${holes.join("")}`;
    return [
      svg("path", { class: "frame", d }),
      svg("path", { class: "vignette", d }),
      svg("path", { class: "frame-rim", d: holes }),
      edgeLabels(layout, 0.6, "on-frame"),
    ];
  },
  over: (cell, kind) => (kind === "moved" ? circle(cell, 0.09, "spot") : circle(cell, 0.43, ["halo", kind])),
};

/** @type {Surface} */
const lines = {
  pieces: { radius: 0.475, allAreDiscs: true },
  inset: 0.95,
  motion: "appear",
  background(layout) {
    const [{ cells, width, height }, { inset }] = [layout, lines];
    const across = [...new Set(cells.map(({ y }) => `M${inset} ${y}H${width - inset}`))];
    const down = [...new Set(cells.map(({ x }) => `M${x} ${inset}V${height - inset}`))];
    return [
      panel(layout, "wood"),
      svg("path", { class: "grid", d: [...across, ...down] }),
      cells.filter((cell) => cell.dark).map((cell) => circle(cell, 0.1, "star")),
      edgeLabels(layout, 0.68, width > 12 ? "on-wood large" : "on-wood"),
    ];
  },
  over({ x, y }, kind) {
    if (kind === "alert") return svg("path", { class: "cross", d: `M${x - 0.22} ${y - 0.22}l.44 .44m0-.44l-.44 .44` });
    return kind === "moved" ? circle({ x, y }, 0.22, "last-stone") : circle({ x, y }, 0.5, ["halo", kind]);
  },
  // A label that is a seat's initial marks that seat's territory.
  emptyCell({ label }, seats) {
    const owner = seats.findIndex(({ role }) => role[0]?.toLowerCase() === label);
    return owner >= 0 && square({ x: 0, y: 0 }, ["disc", seatClass(seats, owner)], 0.3, 0.04);
  },
};

/** @type {Surface} */
const holes = {
  pieces: { radius: 0.48, allAreDiscs: true },
  inset: 1.15,
  hasSmallCells: true,
  // Rows of equilateral triangles are one unit apart when a half step is this wide.
  columnWidth: 1 / Math.sqrt(3),
  motion: "slide",
  background(layout) {
    const { cells } = layout;
    /** @param {PlacedCell} cell */
    const toNeighbours = (cell) =>
      cells
        .filter(({ x, y }) => (y > cell.y || (y === cell.y && x > cell.x)) && Math.hypot(x - cell.x, y - cell.y) < 1.2)
        .map(({ x, y }) => `M${cell.x} ${cell.y}L${x} ${y}`);
    return [
      panel(layout, "wood"),
      svg(
        "g",
        { class: "inlay" },
        cells.map((cell) => circle(cell, 0.72, "field")),
      ),
      cells.filter((cell) => cell.dark).map((cell) => circle(cell, 0.72, "home")),
      svg("path", { class: "grid faint", d: cells.flatMap(toNeighbours) }),
      cells.map((cell) => circle(cell, 0.2, "socket")),
      edgeLabels(layout, 0.82, "on-wood large"),
    ];
  },
  over: (cell, kind) => circle(cell, cell.piece ? 0.54 : 0.32, ["halo", kind]),
};

/** @type {Surface} */
const points = {
  pieces: { radius: 0.475, isTurned: true, allAreDiscs: true },
  inset: 1.05,
  hasSmallCells: true,
  motion: "slide",
  background(layout) {
    const { cells, width, height } = layout;
    const stacks = stacksOf(cells);
    const trays = new Set(stacks.filter(([first]) => !first.isLabelled).map(([{ x }]) => x));
    const inside = { y: 0.55, height: height - 1.1 };
    return [
      panel(layout, "walnut"),
      ["felt", "vignette"].map((name) => svg("rect", { class: name, x: 0.55, width: width - 1.1, ...inside })),
      [...trays].map((x) => svg("rect", { class: "tray", x: x - 0.5, width: 1, ...inside })),
      stacks.filter(([first]) => first.isLabelled).map((stack) => drawPoint(stack, height)),
    ];
  },
  over: (cell, kind) => circle(cell, cell.name === "cube" ? 0.7 : 0.47, ["halo", kind]),
  emptyCell: ({ label = "", dark }) => [
    square({ x: 0, y: 0.04 }, "shadow", 0.86, 0.17),
    svg(
      "g",
      { class: dark ? "side-black" : "side-white" },
      square({ x: 0, y: 0 }, "disc", 0.86, 0.17),
      PIPS.get(label)?.map(([x, y]) => circle({ x: x * 0.22, y: y * 0.22 }, 0.08, "pip")) ??
        svgText(label, { class: "print" }),
    ),
  ],
  cube: ({ label = "", piece }, seats) => [
    square({ x: 0, y: 0.04 }, "shadow", 0.92, 0.1),
    svg(
      "g",
      { class: piece ? seatClass(seats, piece.seat) : "side-yellow" },
      square({ x: 0, y: 0 }, "disc", 0.92, 0.1),
      svg("g", { transform: `scale(${Math.min(1, 2.5 / label.length)})` }, svgText(label, { class: "print" })),
    ),
  ],
};

/** @type {(stack: PlacedCell[], height: number) => Child} */
function drawPoint(stack, height) {
  const [{ x, y, dark, step }, tip] = [stack[0], stack[stack.length - 1].y];
  const inwards = y < height / 2 ? 0.5 : -0.5;
  const corners = `${x - 0.48},${y - inwards} ${x + 0.48},${y - inwards} ${x},${tip + 0.6 * inwards}`;
  return [
    svg("polygon", { class: dark ? "dark-point" : "light-point", points: corners }),
    svgText(step, { class: "labels on-walnut", x, y: y - 1.55 * inwards }),
  ];
}

/** @type {Map<string | undefined, Surface>} */
const SURFACES = new Map(Object.entries({ lines, holes, points }));

/** @param {Wire.Board} board */
export const surfaceOf = ({ surface, cells = [] }) =>
  SURFACES.get(surface) ?? (cells.every((cell) => cell.dark) ? frame : squares);
