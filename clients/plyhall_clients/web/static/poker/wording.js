// Poker in words. display/poker_text.py has the same wording.

import { cardName } from "../board/cards.js";
import { playerName } from "../ui/formatting.js";

export const DEALER = -1;
export const FACE_DOWN = "??";
export const SITTING_OUT = "You are sitting out, with little time for each turn. Act to come back.";

/** @param {number} amount */
export const chips = (amount) => amount.toLocaleString("en");

/** @param {number} amount */
export const signedChips = (amount) => (amount > 0 ? "+" : "") + chips(amount);

/**
 * The players' names. One that several seats share, as the AI's, is given with the seat's number.
 * @param {Wire.TableInfo} info
 */
export function seatNames(info) {
  const names = info.seats.map(({ name }, seat) => (name ? playerName(info, seat) : "Open seat"));
  return names.map((name, seat) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name.replace(/^AI .*|^ai$/, "AI")} #${seat + 1}`,
  );
}

/** @param {string[]} cards */
export const spokenCards = (cards) => cards.map((label) => cardName({ label, dark: label === FACE_DOWN })).join(", ");

/** A line of a hand's history, without its cards. @type {(event: Wire.HandEvent, names: string[]) => string} */
export const eventText = ({ seat, text }, names) => (seat === DEALER ? text : `${names[seat]} ${text}`);

/** @type {(event: Wire.HandEvent, names: string[]) => string} */
export const spokenEvent = (event, names) =>
  `${eventText(event, names)}${event.cards ? ` ${spokenCards(event.cards)}` : ""}.`;

/** @param {Wire.BettingOptions} options */
export function potOddsText({ call, pot = 0 }) {
  if (!call) return "";
  const [odds, share] = [(pot / call).toFixed(1).replace(".0", ""), Math.round((100 * call) / (pot + call))];
  return `Pot odds ${odds} to 1: a call needs ${share}% equity.`;
}

/** @type {(options: Wire.BettingOptions, amount: number) => string} */
export function raiseLabel({ is_bet: isBet, sizes = [] }, amount) {
  const verb = amount === sizes.at(-1)?.amount ? "All-in" : isBet ? "Bet" : "Raise to";
  return `${verb} ${chips(amount)}`;
}

/** @param {Wire.PokerHand} hand */
export const potOf = ({ pots = [], seats }) =>
  pots.reduce((sum, { amount }) => sum + amount, 0) + seats.reduce((sum, { bet = 0 }) => sum + bet, 0);
