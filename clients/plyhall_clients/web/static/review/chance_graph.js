// The winning chances through a game, with a dot at each mistake.

/** @import { Child } from "../ui/dom.js" */
/** @import { Study } from "./study.js" */

import { seatClass } from "../board/pieces.js";
import { svg } from "../ui/dom.js";
import { attempt } from "../ui/toasts.js";
import { percent } from "./wording.js";

const [WIDTH, HEIGHT, MARGIN] = [360, 96, 5];

/**
 * With two seats, the one nearer the visitor fills the graph from below. With more, each has a line.
 * @type {(study: Study, near: number) => Child}
 */
export function chanceGraph(study, near) {
  const [{ seats }, { reviewed, shown }] = [study.info, study];
  const length = Math.max(study.table.moves.length, 1);
  const hasTwoSeats = seats.length === 2;
  /** @param {number} plies */
  const xOf = (plies) => MARGIN + ((WIDTH - 2 * MARGIN) * plies) / length;
  /** @param {number} chance */
  const yOf = (chance) => HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * chance;
  /** @param {number} seat */
  const pointsOf = (seat) =>
    [...reviewed.slice(0, 1), ...reviewed].map(({ chances }, plies) => `${xOf(plies)},${yOf(chances[seat])}`);
  /** @param {MouseEvent} event */
  function onclick({ x, currentTarget }) {
    const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    attempt(() => study.goTo(Math.round(((((x - left) / width) * WIDTH - MARGIN) * length) / (WIDTH - 2 * MARGIN))));
  }
  const end = xOf(reviewed.length);
  /** @type {(seat: number, edge: number) => Child} */
  const area = (seat, edge) =>
    svg("polygon", { class: seatClass(seats, seat), points: [`${MARGIN},${edge}`, pointsOf(near), `${end},${edge}`] });
  const now = reviewed[Math.max(shown.plies - 1, 0)]?.chances[near];
  const label = `${seats[near].role}'s winning chance, move by move${now === undefined ? "" : `: ${percent(now)} here`}`;
  return svg(
    "svg",
    { class: "chances", viewBox: [0, 0, WIDTH, HEIGHT], role: "img", "aria-label": label, key: "graph", onclick },
    hasTwoSeats
      ? [area(near, yOf(0)), area(1 - near, yOf(1))]
      : seats.map((_, seat) => svg("polyline", { class: seatClass(seats, seat), points: pointsOf(seat) })),
    svg("path", { class: "even", d: `M${MARGIN} ${yOf(0.5)}H${WIDTH - MARGIN}` }),
    svg("path", { class: "now", d: `M${xOf(shown.plies)} 0V${HEIGHT}` }),
    study.mistakes.map((index) => {
      const { mark, seat, chances } = reviewed[index];
      return svg("circle", { class: mark, cx: xOf(index + 1), cy: yOf(chances[hasTwoSeats ? near : seat]), r: 4 });
    }),
  );
}
