// An organiser's controls: for the whole tournament, for one game and for one player.

/** @import { Child } from "../ui/dom.js" */
/** @import { FollowedTournament } from "./followed.js" */

import { connection } from "../net/connection.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { accountName } from "../ui/formatting.js";
import { button, choice, field, form, note, panel } from "../ui/widgets.js";
import { scheduleFields, scheduleFrom } from "./schedule_fields.js";

const NAME = { required: true, autocapitalize: "off", autocomplete: "off", maxlength: 64 };
const MINUTES = { name: "minutes", type: "number", required: true, step: "any", min: 0.1, max: 1440 };

export const isOrganiser = () => Boolean(connection.welcome?.organiser || connection.welcome?.operator);

/**
 * Opens a form, which closes once the server has accepted it.
 * @type {(title: string, verb: string, fields: Child, send: (values: Record<string, string>) => unknown) => unknown}
 */
const openForm = (title, verb, fields, send) =>
  openDialog(title, ({ close }) =>
    form(
      async (values) => {
        await send(values);
        close();
      },
      { class: "stack" },
      fields,
      html("button", { class: "primary" }, verb),
    ),
  );

/** @type {(page: FollowedTournament) => Child} */
export function organiserPanel(page) {
  const { address } = page;
  const { info, forbidden = [] } = page.report;
  const { status, settings, round = 0 } = info;
  if (!isOrganiser() || status === "over") return null;
  const isArena = settings.format === "arena";
  const mayStart = status === "open" || !(isArena || info.games_playing);
  const announce = () =>
    openForm("Announce to all", "Announce", field("Text", { name: "text", required: true }), ({ text }) =>
      connection.request("announce", { ...address, text }),
    );
  const enter = () =>
    openForm(
      "Add a player",
      "Add",
      field("Name", { ...NAME, name: "player" }, "For the AI, write ai:level=3 or ai:elo=1300."),
      ({ player }) => connection.request("join_tournament", { ...address, player: player.trim() }),
    );
  const reschedule = () =>
    openForm("Schedule", "Save", scheduleFields(settings, status !== "open"), (values) => {
      const { starts = 0, ...rest } = scheduleFrom(values);
      return connection.request("reschedule", { ...address, ...rest, starts: status === "open" ? starts : undefined });
    });
  const lengthen = () =>
    openForm("Make the arena longer", "Add time", field("Minutes", { ...MINUTES, value: 5 }), ({ minutes }) =>
      connection.request("add_time", { ...address, seconds: 60 * Number(minutes) }),
    );
  const finish = async () =>
    (await confirmed("Finish the tournament now? Games in progress will not count.", "Finish it")) &&
    connection.request("finish_tournament", address);
  const start = () => connection.request("start_round", address);
  return panel(
    "Organiser",
    mayStart && button(round ? `Start round ${round + 1}` : "Start now", start, { class: "primary", key: "start" }),
    html(
      "div",
      { class: "buttons fill", key: "more" },
      button("Announce", announce),
      button("Add a player", enter),
      button("Schedule", reschedule),
      settings.minutes && button("Add time", lengthen),
      button("Finish", finish),
    ),
    forbidden.map((players) =>
      html(
        "div",
        { class: "heading", key: players.join() },
        html("span", {}, `${players.join(" and ")} are kept apart.`),
        button("Allow", () => connection.request("forbid_pairing", { ...address, players, cancel: true })),
      ),
    ),
    html("small", { class: "muted" }, "Choose a player in the standings, or Edit beside a game, for more."),
  );
}

/** @type {(page: FollowedTournament, player: Wire.TournamentStanding) => unknown} */
export function openPlayerControls({ address, report: { info, standings } }, { name: player, status, byes }) {
  const [target, next, format] = [{ ...address, player }, (info.round ?? 0) + 1, info.settings.format ?? "swiss"];
  const hasBye = byes?.includes(next);
  return openDialog(accountName(player), ({ close }) => {
    /** @type {(label: string, act: () => Promise<unknown>, style?: string) => Child} */
    const action = (label, act, style) => button(label, () => act().then(close), { class: style });
    const remove = async () =>
      (await confirmed(`Remove ${player}? A game in progress is forfeited.`, "Remove")) &&
      connection.request("remove_player", target);
    /** @param {Record<string, string>} values */
    const forbid = ({ other }) =>
      connection.request("forbid_pairing", { ...address, players: [player, other.trim()] }).then(close);
    const rivals = standings.map(({ name }) => name !== player && html("option", { value: name }));
    return [
      status === "active"
        ? action("Withdraw", () => connection.request("withdraw", target))
        : action("Bring back", () => connection.request("join_tournament", target)),
      format === "swiss" &&
        action(`${hasBye ? "Take back the" : "Give a"} bye in round ${next}`, () =>
          connection.request("request_bye", { ...target, cancel: hasBye }),
        ),
      format !== "knockout" &&
        form(
          forbid,
          { class: "inline bottom" },
          field("Never pair with", { ...NAME, name: "other", list: "rivals" }),
          html("datalist", { id: "rivals" }, rivals),
          html("button", {}, "Forbid"),
        ),
      status !== "removed" && action("Remove from the tournament", remove, "danger"),
    ];
  });
}

/** @type {(page: FollowedTournament, game: Wire.TournamentGame) => unknown} */
export function openGameControls({ address, report: { info } }, game) {
  const { number, players, result, table } = game;
  const target = { ...address, number };
  const hasTwoSeats = players.length === 2;
  /** Each player's place, or 0 for one who did not come. @type {number[]} */
  const places = players.map((_, seat) => seat + 1);
  let outcome = result ?? "";
  /** @type {Record<string, {scores: number[], absent?: number[]}>} */
  const outcomes = {
    "1-0": { scores: [1, 0] },
    "½-½": { scores: [1, 1] },
    "0-1": { scores: [0, 1] },
    "+/-": { scores: [1, 0], absent: [1] },
    "-/+": { scores: [0, 1], absent: [0] },
    "-/-": { scores: [0, 0], absent: [0, 1] },
  };
  return openDialog(`Game ${number}: ${players.map((name) => accountName(name)).join(" - ")}`, ({ close, redraw }) => {
    const byPlaces = () => ({
      scores: places.map((place) => -place),
      absent: [...places.keys()].filter((seat) => !places[seat]),
    });
    const save = () =>
      connection.request("set_result", { ...target, ...(hasTwoSeats ? outcomes[outcome] : byPlaces()) }).then(close);
    /** @type {[number, string][]} */
    const placeOptions = [...players.keys(), -1].map((index) => [index + 1, index < 0 ? "Absent" : `${index + 1}`]);
    const choices = hasTwoSeats
      ? choice(
          "Result",
          Object.keys(outcomes).map((text) => [text, text]),
          outcome,
          (value) => {
            outcome = value;
            redraw();
          },
        )
      : players.map((name, seat) =>
          choice(`${info.seats[seat]}: ${name}`, placeOptions, places[seat], (place) => places.splice(seat, 1, place)),
        );
    /** @param {string} [player] */
    const addMinute = (player) => () => connection.request("add_time", { ...target, player, seconds: 60 }).then(close);
    const isLive = !result && table;
    return [
      choices,
      hasTwoSeats && note(`${players[0]}'s score is first. A minus is a forfeit.`),
      button("Save the result", save, {
        class: "primary",
        key: "save",
        disabled: hasTwoSeats && !outcomes[outcome],
      }),
      isLive &&
        info.settings.clock &&
        html(
          "div",
          { class: "buttons fill" },
          players.map((name) => button(`+1 min for ${accountName(name)}`, addMinute(name))),
          button("+1 min each", addMinute()),
        ),
      info.settings.format !== "arena" &&
        (isLive || (table && result?.includes("/") && game.round === info.round && info.status !== "over")) &&
        button("Play it over the board", () => connection.request("play_over_the_board", target).then(close)),
    ];
  });
}
