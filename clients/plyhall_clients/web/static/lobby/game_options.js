// The fields that choose a game's options, for a new game or a new tournament.

/** @import { Child } from "../ui/dom.js" */

import { choice, dropDown } from "../ui/widgets.js";

const MAX_IN_A_ROW = 6;

export class GameOptions {
  #game;
  /** @type {Wire.GameSetting[]} */
  #settings;
  #chosen;

  /** @param {Wire.GameInfo} game */
  constructor(game) {
    const { settings, variants } = game;
    this.#game = game;
    this.#settings =
      settings ?? (variants ? [{ label: "Variant", choices: variants.map(variantChoice), usual: variants[0] }] : []);
    this.#chosen = this.#settings.map(({ usual }) => usual);
  }

  get spec() {
    return [this.#game.name, this.#chosen.filter(Boolean).join(",")].filter(Boolean).join(":");
  }

  get seatCount() {
    return Number(/[:,]players=(\d+)/.exec(this.spec)?.[1] ?? this.#game.seats.length);
  }

  /** @type {(redraw: () => void) => Child} */
  fields(redraw) {
    return this.#settings.map(({ label, choices }, index) => {
      const fits = !this.#game.settings || choices.length <= MAX_IN_A_ROW;
      return (fits ? choice : dropDown)(label, choices, this.#chosen[index], (value) => {
        this.#chosen[index] = value;
        redraw();
      });
    });
  }
}

/**
 * A variant such as `size=13`, with its label. The first is the default, which spells out every option.
 * @type {(variant: string, index: number) => [string, string]}
 */
function variantChoice(variant, index) {
  const words = variant
    .replace(/^variant=|=true/gi, "")
    .replaceAll("=", " ")
    .replaceAll(",", ", ");
  return [
    variant,
    index === 0 && variant.includes(",") ? "Standard" : words.replace(/^./, (first) => first.toUpperCase()),
  ];
}
