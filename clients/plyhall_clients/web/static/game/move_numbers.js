// Numbers a game's moves by round, as display/move_numbers.py does.

import { CHANCE } from "../net/remote_table.js";

/**
 * Whether a seat chose to roll dice that it then plays, so that its turn goes on.
 * @type {(moves: Wire.Moved[], index: number) => boolean}
 */
export function isRollBeforePlay(moves, index) {
  const [roll, dice, play = roll] = moves.slice(index, index + 3);
  return roll.move === "roll" && dice?.seat === CHANCE && play.seat === roll.seat;
}

/**
 * The position after so many plies, such as `After move 3: Bc4.`
 * @type {(moves: Wire.Moved[], plies: number) => string}
 */
export function placeText(moves, plies) {
  if (!plies) return "The start of the game.";
  const turns = moves
    .slice(0, plies)
    .filter(({ seat }, index) => seat !== CHANCE && !(index >= 2 && isRollBeforePlay(moves, index - 2)));
  const number = 1 + turns.filter(({ seat }, index) => index > 0 && seat <= turns[index - 1].seat).length;
  const { label, move } = moves[plies - 1];
  return `After move ${number}: ${label ?? move}.`;
}
