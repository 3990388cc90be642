// The dialog that sets up a game: against the AI, a friend, a named player or anyone.

/** @import { Child } from "../ui/dom.js" */
/** @import { Strength } from "./ai_strength.js" */

import { openTable } from "../app/open_table.js";
import { session } from "../app/session.js";
import { changeSettings, settings } from "../app/settings.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { choice, field, form, note } from "../ui/widgets.js";
import { computer, strengthFields } from "./ai_strength.js";
import { clockFields, clockFrom } from "./clock_fields.js";
import { GameOptions } from "./game_options.js";

/** @type {Record<string, {label: string, verb: string}>} */
const OPPONENTS = {
  ai: { label: "The AI", verb: "Play" },
  friend: { label: "A friend", verb: "Make a link" },
  user: { label: "By name", verb: "Challenge" },
  anyone: { label: "Anyone", verb: "Seek an opponent" },
};

/**
 * @typedef {Record<"opponent" | "clock" | "bots" | "side" | "rating", string>} Choices
 * @typedef {Choices & {strength: Strength, options: GameOptions}} Terms
 */

/**
 * @param {Wire.GameInfo} game
 * @param {string} [rival] The player to challenge.
 */
export function openNewGame(game, rival) {
  /** @type {Terms} */
  const terms = {
    opponent: rival ? "user" : settings.opponent,
    strength: { ...settings.strength },
    clock: settings.clock,
    options: new GameOptions(game),
    bots: "0",
    side: "random",
    rating: "casual",
  };
  /** @param {Record<string, string>} values */
  function submit(values) {
    if (!rival) changeSettings({ opponent: terms.opponent, clock: terms.clock });
    changeSettings({ strength: terms.strength });
    return start(game, terms, values);
  }
  return openDialog(game.title, ({ redraw }) =>
    form(
      submit,
      { class: "stack" },
      termFields(game, terms, redraw, rival),
      game.rules && html("details", {}, html("summary", {}, "Rules"), note(game.rules)),
      html("button", { class: "primary start", autofocus: true }, OPPONENTS[terms.opponent].verb),
    ),
  );
}

/** @type {(game: Wire.GameInfo, terms: Terms, redraw: () => void, rival?: string) => Child} */
function termFields(game, terms, redraw, rival) {
  const { has_ai: hasAi, seats } = game;
  /** @type {(name: keyof Choices, label: string, options: [string | number, string][]) => Child} */
  const term = (name, label, options) =>
    choice(label, options, terms[name], (value) => {
      Object.assign(terms, { [name]: value });
      redraw();
    });
  const { opponent, options } = terms;
  const botCounts = hasAi && ["friend", "user"].includes(opponent) ? Math.max(options.seatCount - 1, 1) : 1;
  if (Number(terms.bots) >= botCounts) terms.bots = `${botCounts - 1}`;
  const player = { name: "name", value: rival, required: true, pattern: "\\s*[\\w.\\-]+\\s*", autocapitalize: "off" };
  return [
    term(
      "opponent",
      "Opponent",
      Object.entries(OPPONENTS).map(([kind, { label }]) => [kind, kind === "ai" && !hasAi ? "Random" : label]),
    ),
    (opponent === "ai" || terms.bots !== "0") && hasAi && strengthFields(game, terms.strength, redraw),
    opponent === "user" && field("Player's name", player),
    options.fields(redraw),
    botCounts > 1 &&
      term(
        "bots",
        "Seats for the AI",
        Array.from({ length: botCounts }, (_, count) => [`${count}`, count ? `${count}` : "None"]),
      ),
    clockFields(terms.clock, (clock) => {
      terms.clock = clock;
      redraw();
    }),
    opponent !== "anyone" &&
      seats.length > 1 &&
      term("side", "Your side", Object.entries({ random: "Random", first: seats[0], second: seats[1] })),
    session.isMember && term("rating", "Rating", Object.entries({ casual: "Casual", rated: "Rated" })),
  ];
}

/** @type {(game: Wire.GameInfo, terms: Terms, values: Record<string, string>) => Promise<void>} */
function start(game, { opponent, strength, clock, options, bots, side, rating }, { name, ...values }) {
  const common = {
    game: options.spec,
    clock: clockFrom(clock, values),
    rated: rating === "rated",
  };
  if (opponent === "anyone") return openTable("seek", common);
  /** @type {Wire.PlayerRequest} */
  const fill = opponent === "ai" ? computer(game, strength) : { kind: "open" };
  /** @type {Wire.PlayerRequest[]} */
  const seats = [{ kind: "me" }, name ? { kind: "user", name: name.trim() } : fill];
  if (side === "second") seats.reverse();
  seats.push(...Array(Number(bots)).fill(computer(game, strength)));
  const seating = { seats: seats.slice(0, options.seatCount), fill, shuffle: side === "random" };
  return openTable("create", { ...common, ...seating, private: opponent === "friend" });
}
