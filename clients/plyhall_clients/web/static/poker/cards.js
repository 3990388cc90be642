// Playing cards whose rank and suit can be read at a glance, on a phone too.

/** @import { Child } from "../ui/dom.js" */

import { faceOf } from "../board/cards.js";
import { html, svg } from "../ui/dom.js";
import { FACE_DOWN, spokenCards } from "./wording.js";

/** @type {(card: string, key: string, isDimmed?: boolean) => Child} */
export function playingCard(card, key, isDimmed = false) {
  const { rank, name, shape } = faceOf({ label: card });
  const back = [
    svg("rect", { class: "back", x: 3, y: 3, width: 44, height: 64, rx: 3 }),
    svg("path", { class: "lattice", d: "M25 12 40 35 25 58 10 35zM25 23 33 35 25 47 17 35z" }),
  ];
  const face = [
    svg("text", { x: 5, y: 29 }, rank),
    svg("path", { d: shape, transform: "translate(30 50) scale(1.5)" }),
  ];
  return svg(
    "svg",
    {
      key: `${key} ${card}`,
      class: ["poker-card", name, isDimmed && "dimmed"],
      viewBox: "0 0 50 70",
      role: "img",
      "aria-label": spokenCards([card]),
    },
    svg("rect", { class: "paper", width: 50, height: 70, rx: 5 }),
    card === FACE_DOWN ? back : face,
  );
}

/**
 * Cards in a line of text.
 * @type {(cards?: string[]) => Child}
 */
export const inlineCards = (cards = []) =>
  cards.map((card) => {
    const { rank, name, shape } = faceOf({ label: card });
    return html(
      "span",
      { class: ["inline-card", name], role: "img", "aria-label": spokenCards([card]) },
      rank,
      svg("svg", { viewBox: "-10 -10 20 20" }, svg("path", { d: shape })),
    );
  });
