// Draws a poker table: the seats round it, their cards and bets, the board and the pots.

/** @import { Child } from "../ui/dom.js" */

import { html } from "../ui/dom.js";
import { playingCard } from "./cards.js";
import { chips, FACE_DOWN, potOf, signedChips } from "./wording.js";

const BOARD_CARDS = 5;
/** Where the seats go, clockwise from the viewer's, for each number of them from two. */
const PLACES = [
  ["bottom", "top"],
  ["bottom", "upper left", "upper right"],
  ["bottom", "upper left", "top", "upper right"],
  ["bottom", "lower left", "upper left", "upper right", "lower right"],
  ["bottom", "lower left", "upper left", "top", "upper right", "lower right"],
];

/**
 * @typedef {object} Onlooker
 * @property {string[]} names
 * @property {number} near The seat at the bottom.
 * @property {Child[]} [clocks] For each seat.
 * @property {number[]} [sittingOut]
 */

/** @type {(hand: Wire.PokerHand, onlooker: Onlooker) => Child} */
export function pokerTable(hand, onlooker) {
  const { names, near } = onlooker;
  const { length } = hand.seats;
  const places = PLACES[length - 2].map((place, index) => {
    const seat = (near + index) % length;
    return seatAt(hand, seat, place, onlooker);
  });
  return html(
    "div",
    { class: "poker-table", key: "poker" },
    html("div", { class: "cloth" }),
    html("p", { class: "terms" }, hand.title.replaceAll(", ", "\n")),
    middle(hand, names),
    html("ul", { "aria-label": "Seats" }, places),
  );
}

/** @type {(hand: Wire.PokerHand, names: string[]) => Child} */
function middle(hand, names) {
  const { board = [], pots = [] } = hand;
  const slots = Array.from({ length: BOARD_CARDS - board.length }, () => html("span", { class: "slot" }));
  /** @param {Wire.Pot} pot */
  const part = ({ name, amount, seats }) =>
    html("span", { title: `For ${seats.map((seat) => names[seat]).join(", ")}` }, `${name} ${chips(amount)}`);
  return html(
    "div",
    { class: "middle" },
    html("p", { class: "pot" }, potOf(hand) > 0 && html("span", {}, "Pot ", html("b", {}, chips(potOf(hand))))),
    html("div", { class: "community", role: "group", "aria-label": "Board" }, cardsOf(hand, board), slots),
    html("p", { class: "side-pots" }, pots.length > 1 && pots.map(part)),
  );
}

/** At a showdown, the cards that are no part of a winning hand are dimmed. @type {(hand: Wire.PokerHand, cards: string[]) => Child} */
const cardsOf = ({ number, winning_cards: winning }, cards) =>
  cards.map((card, index) => playingCard(card, `${number} ${index}`, winning && !winning.includes(card)));

/** @type {(hand: Wire.PokerHand, index: number, place: string, onlooker: Onlooker) => Child} */
function seatAt(hand, index, place, { names, clocks = [], sittingOut = [] }) {
  const [name, sitsOut] = [names[index], sittingOut.includes(index)];
  const { stack, bet, cards = [], status, action, hand: holding, won = 0, total } = hand.seats[index];
  const isToAct = hand.to_act === index;
  const label = !won && !isToAct && (status === "all-in" ? "All-in" : action);
  const tag = status === "out" ? "Out" : sitsOut ? "Sitting out" : label;
  const states = [status, isToAct && "to-act", won > 0 && "winner", cards[0] === FACE_DOWN && "face-down"];
  return html(
    "li",
    { class: ["place", place, states], key: index, "data-seat": index, "aria-current": isToAct && "true" },
    html(
      "div",
      { class: "plate" },
      html("span", { class: "name", title: name }, name),
      html(
        "span",
        { class: "figures" },
        status !== "out" && html("b", { class: "behind" }, chips(stack + won)),
        total ? html("small", { title: "Won or lost so far" }, ` ${signedChips(total)}`) : null,
      ),
      tag && html("span", { class: "tag" }, tag),
      hand.button === index && html("span", { class: "dealer", role: "img", "aria-label": "Dealer button" }, "D"),
    ),
    html("div", { class: "hole" }, cardsOf(hand, cards)),
    clocks[index],
    holding && html("span", { class: "holding" }, holding),
    bet ? html("span", { class: "wager", key: `bet ${bet}` }, chipIcon("Bet"), chips(bet)) : null,
    won > 0 && html("span", { class: "wager won", key: "won" }, chipIcon("Wins"), signedChips(won)),
  );
}

/** @param {string} label */
const chipIcon = (label) => html("i", { role: "img", "aria-label": label });
