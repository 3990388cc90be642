// The dialog in which an organiser creates a tournament.

/** @import { Child } from "../ui/dom.js" */

import { clockFields, clockFrom } from "../lobby/clock_fields.js";
import { GameOptions } from "../lobby/game_options.js";
import { connection } from "../net/connection.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { choice, field, form, linkTo } from "../ui/widgets.js";
import { scheduleFields, scheduleFrom } from "./schedule_fields.js";

const FORMATS = { swiss: "Swiss", arena: "Arena", "round-robin": "Round robin", knockout: "Knockout" };
const KINDS = { casual: "Casual", rated: "Rated", real: "Over the board" };
const BYES = { 0: "Rests", 2: "AI level 2", 4: "AI level 4", 8: "AI level 8" };

export function openNewTournament() {
  const games = connection.welcome?.games.filter(({ seats }) => seats.length > 1) ?? [];
  const first = games.find(({ name }) => name === "chess") ?? games[0];
  let gameOptions = new GameOptions(first);
  const terms = {
    game: first.name,
    format: "swiss",
    clock: "5+3",
    kind: "casual",
    bye: "0",
  };
  const format = () => /** @type {Wire.TournamentSettings["format"]} */ (terms.format);
  const isOnline = () => format() === "arena" || terms.kind !== "real";

  /** @param {Record<string, string>} values */
  async function create(values) {
    const name = values.name.trim().replace(/\s+/g, " ");
    /** @type {Wire.TournamentSettings} */
    const settings = {
      ...scheduleFrom(values),
      game: gameOptions.spec,
      format: format(),
      minutes: Number(values.length) || undefined,
      clock: clockFrom(terms.clock, values),
      rated: terms.kind === "rated",
      over_the_board: !isOnline(),
      bye_level: (format() !== "arena" && isOnline() && Number(terms.bye)) || undefined,
    };
    await connection.request("create_tournament", { name, settings });
    location.assign(linkTo("tournament", name));
  }

  return openDialog("New tournament", ({ redraw }) => {
    /** @type {(name: keyof typeof terms, label: string, options: [string, string][]) => Child} */
    const term = (name, label, options) =>
      choice(label, options, terms[name], (value) => {
        if (name === "game") gameOptions = new GameOptions(games.find((game) => game.name === value) ?? first);
        Object.assign(terms, name === "game" && { bye: "0" }, { [name]: value });
        if (format() === "arena" && terms.kind === "real") terms.kind = "casual";
        redraw();
      });
    const { has_ai: hasAi } = games.find(({ name }) => name === terms.game) ?? first;
    const isArena = format() === "arena";
    const length = { name: "length", type: "number", min: 1, max: 43_200, value: 45, inputmode: "numeric" };
    return form(
      create,
      { class: "stack" },
      field("Name", { name: "name", required: true, maxlength: 64, autocomplete: "off" }),
      term(
        "game",
        "Game",
        games.map(({ name, title }) => [name, title]),
      ),
      gameOptions.fields(redraw),
      term("format", "Format", Object.entries(FORMATS)),
      isArena && field("Minutes", length, "Leave it empty for a ladder, which has no end."),
      scheduleFields({ format: format() }),
      clockFields(terms.clock, (clock) => {
        terms.clock = clock;
        redraw();
      }),
      term("kind", "Games", Object.entries(KINDS).slice(0, isArena ? -1 : undefined)),
      hasAi && !isArena && isOnline() && term("bye", "Whoever has a bye", Object.entries(BYES)),
      html("button", { class: "primary start" }, "Create"),
    );
  });
}
