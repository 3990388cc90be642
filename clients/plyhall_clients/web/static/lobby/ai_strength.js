// The AI's strength in a new game: an even game, a level or a rating.

/** @import { Child } from "../ui/dom.js" */

import { settings } from "../app/settings.js";
import { choice, field, note } from "../ui/widgets.js";

const [DEFAULT_LEVEL, FULL_STRENGTH, MIN_ELO] = [4, 8, 400];
const KINDS = { even: "An even game", level: "By level", elo: "By rating" };

/**
 * `by` is a key of `KINDS`. It is empty, and `level` is 0, until the visitor chooses.
 * @typedef {{by: string, level: number, elo: number}} Strength
 */

/**
 * A strength as it applies to one game. At cards the default is full strength, as luck lets a beginner win.
 * @type {(game: Wire.GameInfo | undefined, strength: Strength) => Strength}
 */
function applied(game, { by, level, elo }) {
  const top = game?.level_ratings?.at(-1);
  return {
    by: top ? by || (game?.hidden_information ? "level" : "even") : "level",
    level: level || (game?.hidden_information ? FULL_STRENGTH : DEFAULT_LEVEL),
    elo: Math.min(elo, top ?? elo),
  };
}

/**
 * The opponent that the server provides.
 * @type {(game: Wire.GameInfo | undefined, strength?: Strength) => Wire.PlayerRequest}
 */
export function computer(game, strength = settings.strength) {
  if (game?.has_ai === false) return { kind: "random" };
  const { by, level, elo } = applied(game, strength);
  if (by === "even") return { kind: "ai", even: true };
  return by === "elo" ? { kind: "ai", elo } : { kind: "ai", level };
}

/**
 * The fields that change `strength`.
 * @type {(game: Wire.GameInfo, strength: Strength, redraw: () => void) => Child}
 */
export function strengthFields(game, strength, redraw) {
  const { by, level, elo } = applied(game, strength);
  const ratings = game.level_ratings ?? [];
  /** @param {Partial<Strength>} changes */
  function change(changes) {
    Object.assign(strength, changes);
    redraw();
  }
  /** @type {(_: unknown, index: number) => [number, string]} */
  const levelOption = (_, index) => {
    const rating = `${ratings[index]}${index + 1 === FULL_STRENGTH ? "+" : ""}`;
    return [index + 1, ratings.length ? `${index + 1} (${rating})` : `${index + 1}`];
  };
  /** @param {Event} event */
  const oninput = ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    if (input.validity.valid) strength.elo = input.valueAsNumber;
  };
  const range = { type: "number", required: true, min: MIN_ELO, max: ratings.at(-1), inputmode: "numeric" };
  return [
    ratings.length > 0 && choice("Strength", Object.entries(KINDS), by, (value) => change({ by: value })),
    by === "even" && note("The AI's rating follows your results against it."),
    by === "level" &&
      choice(
        ratings.length ? "Level (estimated rating)" : "Level",
        Array.from({ length: FULL_STRENGTH }, levelOption),
        level,
        (value) => change({ by, level: value }),
      ),
    by === "elo" &&
      field("The AI's rating", { ...range, value: elo, oninput }, `An estimate, from ${range.min} to ${range.max}.`),
  ];
}
