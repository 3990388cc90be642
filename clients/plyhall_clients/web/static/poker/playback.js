// Shows a hand at a pace that a person can follow, although the AI acts and the dealer deals at once.
// display/poker_playback.py does the same for the terminal.

import { DEALER } from "./wording.js";

const [ACTION_MS, STREET_MS, WIN_MS, SHOWDOWN_MS] = [550, 1100, 1400, 3500];
const MAX_WAITING = 40;
/** The cards on the board before the flop, the turn and the river. */
const CARDS_BEFORE_STREET = [0, 3, 4];

/** @typedef {{poker: Wire.PokerTable, ms: number}} Frame */

export class Playback {
  /** The frame on show, and then those that wait. @type {Frame[]} */
  #frames;
  #shownAt = -Infinity;
  #dueAt = 0;
  #timer = 0;
  #onChange;

  /**
   * @param {Wire.PokerTable} first
   * @param {() => void} onChange
   */
  constructor(first, onChange) {
    this.#frames = [{ poker: first, ms: 0 }];
    this.#onChange = onChange;
  }

  get shown() {
    return this.#frames[0].poker;
  }

  get isBehind() {
    return this.#frames.length > 1;
  }

  /**
   * @param {Wire.PokerTable} poker
   * @param {number} maxDelayMs It is on show within this time, however much waits before it.
   */
  add(poker, maxDelayMs) {
    const last = this.#frames[this.#frames.length - 1];
    if (momentOf(last.poker.hand) === momentOf(poker.hand)) last.poker = poker;
    else {
      this.#frames.push(...framesBetween(last.poker, poker));
      this.#frames.splice(1, Math.max(this.#frames.length - MAX_WAITING, 0));
      this.#dueAt = performance.now() + maxDelayMs;
    }
    this.#advance();
  }

  skip() {
    this.#dueAt = 0;
    this.#advance();
  }

  #advance() {
    clearTimeout(this.#timer);
    while (this.isBehind) {
      const now = performance.now();
      const natural = this.#frames.slice(0, -1).reduce((sum, { ms }) => sum + ms, 0);
      const haste = Math.min(1, (this.#dueAt - this.#shownAt) / natural);
      const wait = now < this.#dueAt ? this.#shownAt + this.#frames[0].ms * haste - now : 0;
      if (wait > 0) {
        this.#timer = setTimeout(() => this.#advance(), wait);
        break;
      }
      this.#frames.shift();
      this.#shownAt = now;
    }
    this.#onChange();
  }
}

/** It changes whenever something happens in a hand. @param {Wire.PokerHand} hand */
export const momentOf = ({ number, log, result }) => `${number} ${log?.length} ${Boolean(result)}`;

/** @type {(before: Wire.PokerTable, after: Wire.PokerTable) => Frame[]} */
function framesBetween(before, after) {
  const { hand, previous } = after;
  const missedAnEnd =
    previous && !(before.hand.number === previous.number && before.hand.result) && hand.number > before.hand.number;
  const earlier = missedAnEnd ? ending({ hand: previous, previous: before.previous, viewer: after.viewer }) : [];
  return [...earlier, ...(hand.result ? ending(after) : [{ poker: after, ms: ACTION_MS }])];
}

/**
 * A hand's end. After an all-in, the board is dealt street by street before the winner is named.
 * @type {(poker: Wire.PokerTable) => Frame[]}
 */
function ending(poker) {
  const { board = [], log = [], seats, runout = 0, winning_cards: winning } = poker.hand;
  const streets = log.flatMap(({ seat, cards }, index) => (seat === DEALER && cards ? index : []));
  const frames = CARDS_BEFORE_STREET.map((count, street) => {
    const hand = {
      ...poker.hand,
      board: board.slice(0, count),
      log: log.slice(0, streets[street]),
      seats: seats.map((seat) => ({ ...seat, won: 0, hand: "", total: undefined })),
      result: undefined,
      winning_cards: undefined,
    };
    return { poker: { ...poker, hand }, ms: STREET_MS };
  });
  return [...frames.slice(frames.length - runout), { poker, ms: winning ? SHOWDOWN_MS : WIN_MS }];
}
