// Steps through a poker game by decisions and by hands, since each card that is dealt is a move too.

/** @import { Child } from "../ui/dom.js" */

import { iconButton } from "../ui/widgets.js";
import { DEALER } from "./wording.js";

/** @typedef {{change: number, by: "decision" | "hand"}} Step */

/** @type {Record<string, Step | undefined>} */
export const POKER_STEP_KEYS = {
  Home: { change: -Infinity, by: "decision" },
  PageUp: { change: -1, by: "hand" },
  ArrowLeft: { change: -1, by: "decision" },
  ArrowRight: { change: 1, by: "decision" },
  PageDown: { change: 1, by: "hand" },
  End: { change: Infinity, by: "decision" },
};

/**
 * Where a step leads: to the moment before a decision, or to the end of a hand.
 * @type {(moves: Wire.Moved[], plies: number, step: Step) => number}
 */
export function pliesAfter(moves, plies, { change, by }) {
  const stops = [...moves.keys()].filter((index) => {
    const endsHand = index > 0 && isHoleCard(moves[index]) && !isHoleCard(moves[index - 1]);
    return endsHand || (by === "decision" && moves[index].seat !== DEALER);
  });
  if (change > 0) return stops.filter((stop) => stop > plies)[change - 1] ?? moves.length;
  return stops.filter((stop) => stop < plies).at(change) ?? stops[0] ?? moves.length;
}

/** @param {Wire.Moved} moved */
const isHoleCard = ({ move }) => move.startsWith("deal ");

/** @type {(go: (step: Step) => unknown) => Child} */
export const pokerStepButtons = (go) => [
  iconButton("first", "The hand before", () => go({ change: -1, by: "hand" })),
  iconButton("back", "One decision back", () => go({ change: -1, by: "decision" })),
  iconButton("forward", "One decision on", () => go({ change: 1, by: "decision" })),
  iconButton("last", "The next hand", () => go({ change: 1, by: "hand" })),
];
