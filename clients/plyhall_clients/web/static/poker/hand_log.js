// The history of the hand on the table and of the one before. Each line leads to its moment.

/** @import { Child } from "../ui/dom.js" */

import { onMoveClicked } from "../game/panels.js";
import { create, html, render } from "../ui/dom.js";
import { inlineCards } from "./cards.js";
import { momentOf } from "./playback.js";
import { DEALER, eventText, FACE_DOWN } from "./wording.js";

/**
 * @typedef {object} LogOptions
 * @property {string[]} names
 * @property {(ply: number, isAction?: boolean) => string} linkToPly
 * @property {number} [plies] The move to highlight.
 * @property {(ply: number) => Child} [remark] What to put after a player's move.
 */

export class HandLog {
  element = create(html("div", { class: "hand-log", role: "group", "aria-label": "Hand history", tabindex: 0 }));
  #scrolledTo = "";

  /** @param {(plies: number) => unknown} goTo */
  constructor(goTo) {
    this.element.onclick = onMoveClicked(goTo);
  }

  /** @type {(poker: Wire.PokerTable, options: LogOptions) => void} */
  show(poker, options) {
    const { element } = this;
    render(element, sections(poker, options));
    const moment = `${momentOf(poker.hand)} ${element.isConnected}`;
    if (moment !== this.#scrolledTo) element.scrollTop = element.scrollHeight;
    this.#scrolledTo = moment;
  }
}

/** @type {(poker: Wire.PokerTable, options: LogOptions) => Child} */
function sections({ hand, previous }, { names, linkToPly, plies, remark }) {
  /** @type {(event: Wire.HandEvent, kind?: string) => Child} */
  function line(event, kind) {
    const { ply, seat, cards, is_action: isAction } = event;
    const classes = [kind, seat === DEALER ? "street" : !isAction && "aside"];
    const isCurrent = ply === plies && (isAction || seat === DEALER);
    const attributes = { href: linkToPly(ply, isAction), class: classes, "aria-current": isCurrent && "step" };
    const text = html("span", {}, eventText(event, names), " ", inlineCards(cards));
    return html("li", {}, html("a", attributes, text, isAction && remark?.(ply)));
  }
  return [previous, hand].map(
    (each) =>
      each?.log &&
      html(
        "section",
        { key: each.number },
        html("h2", {}, each.title),
        html(
          "ol",
          {},
          each.log.map((event) => line(event)),
          each.result?.map((event) => line(event, "outcome")),
        ),
      ),
  );
}

/**
 * The last finished hand in brief: who won, and the cards that decided it.
 * @type {(poker: Wire.PokerTable, names: string[]) => Child}
 */
export function lastResult({ hand, previous }, names) {
  const last = hand.result ? hand : previous;
  if (!last?.result) return null;
  const shown = last.winning_cards
    ? last.seats.flatMap(({ cards, status }, seat) =>
        status === "folded" || !cards || cards[0] === FACE_DOWN
          ? []
          : html("li", {}, names[seat], " ", inlineCards(cards)),
      )
    : [];
  return html(
    "section",
    { class: "last-hand", key: "last", "aria-label": "Last hand" },
    html("h2", {}, html("span", {}, `Hand ${last.number}`), html("span", {}, inlineCards(last.board))),
    last.result.map((event) => html("p", {}, `${eventText(event, names)}.`)),
    html("ul", {}, shown),
  );
}
