// The winning chances through a game, with a dot at each mistake.

/** @import { Child } from "../ui/dom.js" */
/** @import { Study } from "./study.js" */

import { seatClass } from "../board/pieces.js";
import { svg } from "../ui/dom.js";
import { attempt } from "../ui/toasts.js";
import { percent } from "./wording.js";

const [WIDTH, HEIGHT, MARGIN] = [360, 96, 5];

/** @param {number} share */
const yOf = (share) => HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * share;

/** @type {(study: Study, plies: number) => number} */
const xOf = ({ table }, plies) => MARGIN + ((WIDTH - 2 * MARGIN) * plies) / Math.max(table.moves.length, 1);

/**
 * A curve's points, from its height after each move.
 * @type {(study: Study, heights: number[]) => string[]}
 */
export const pointsOf = (study, heights) =>
  [...heights.slice(0, 1), ...heights].map((height, plies) => `${xOf(study, plies)},${yOf(height)}`);

/**
 * With two seats, the one nearer the visitor fills the graph from below. With more, each has a line.
 * @type {(study: Study, near: number) => Child}
 */
export function chanceGraph(study, near) {
  const [{ seats }, { reviewed, shown }] = [study.info, study];
  const hasTwoSeats = seats.length === 2;
  /** @param {number} seat */
  const curve = (seat) =>
    pointsOf(
      study,
      reviewed.map(({ chances }) => chances[seat]),
    );
  const end = xOf(study, reviewed.length);
  /** @type {(seat: number, edge: number) => Child} */
  const area = (seat, edge) =>
    svg("polygon", { class: seatClass(seats, seat), points: [`${MARGIN},${edge}`, curve(near), `${end},${edge}`] });
  const now = reviewed[Math.max(shown.plies - 1, 0)]?.chances[near];
  return gameGraph(study, {
    label: `${seats[near].role}'s winning chance, move by move${now === undefined ? "" : `: ${percent(now)} here`}`,
    curves: hasTwoSeats
      ? [area(near, yOf(0)), area(1 - near, yOf(1))]
      : seats.map((_, seat) => svg("polyline", { class: seatClass(seats, seat), points: curve(seat) })),
    dots: study.mistakes.map((index) => [index, reviewed[index].chances[hasTwoSeats ? near : reviewed[index].seat]]),
    goTo: (plies) => study.goTo(plies),
  });
}

/**
 * @typedef {object} Plot
 * @property {string} label
 * @property {Child} curves
 * @property {[number, number][]} dots A marked move's index, and its height from 0 to 1.
 * @property {(plies: number) => unknown} goTo What a click does.
 */

/** @type {(study: Study, plot: Plot) => Child} */
export function gameGraph(study, { label, curves, dots, goTo }) {
  /** @param {MouseEvent} event */
  function onclick({ x, currentTarget }) {
    const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    const share = (((x - left) / width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN);
    attempt(() => goTo(Math.round(share * study.table.moves.length)));
  }
  return svg(
    "svg",
    { class: "chances", viewBox: [0, 0, WIDTH, HEIGHT], role: "img", "aria-label": label, key: "graph", onclick },
    curves,
    svg("path", { class: "even", d: `M${MARGIN} ${yOf(0.5)}H${WIDTH - MARGIN}` }),
    svg("path", { class: "now", d: `M${xOf(study, study.shown.plies)} 0V${HEIGHT}` }),
    dots.map(([index, height]) =>
      svg("circle", { class: study.reviewed[index].mark, cx: xOf(study, index + 1), cy: yOf(height), r: 4 }),
    ),
  );
}
