// #/: starts a game, and lists the visitor's own games, open seats, matches and other people's games.

import { openTable } from "../app/open_table.js";
import { Page } from "../app/page.js";
import { session } from "../app/session.js";
import { connection } from "../net/connection.js";
import { ownSeat } from "../net/remote_table.js";
import { html } from "../ui/dom.js";
import { accountName, playerName, playersText, termsText, timeText } from "../ui/formatting.js";
import { button, linkTo, section } from "../ui/widgets.js";
import { createGameTiles } from "./game_tiles.js";
import { row, rows, standings, tableRow, tournamentRow } from "./listings.js";
import { openNewGame } from "./new_game.js";

const MAX_MATCHES = 5;
const MAX_TOURNAMENTS = 3;
const MAX_LIVE = 20;
const MAX_FINISHED = 8;

export default class LobbyPage extends Page {
  pollMs = 2000;
  /** @type {{lobby: Wire.Lobby, own: Wire.MyGame[], finished: Wire.Games, reports: Wire.MatchReport[]} | null} */
  #contents = null;
  /** @type {Wire.TournamentInfo[]} */
  #tournaments = [];
  /** @type {Element | null} */
  #tiles = null;

  async load() {
    this.#tiles ??= createGameTiles((game) => openNewGame(game));
    const [lobby, finished, own, { tournaments }] = await Promise.all([
      connection.request("get_lobby", {}),
      connection.request("get_games", { finished: true, page_size: MAX_FINISHED }),
      session.name ? connection.request("get_my_games", {}) : null,
      connection.request("get_tournaments", { page_size: MAX_TOURNAMENTS }),
    ]);
    this.#tournaments = tournaments.filter(({ status }) => status !== "over");
    const matches = (lobby.matches ?? []).slice(0, MAX_MATCHES);
    const reports = await Promise.all(matches.map((match) => connection.request("get_match", { match })));
    this.#contents = { lobby, own: own?.games ?? [], finished, reports };
  }

  title() {
    return this.#contents?.own.some(({ my_turn }) => my_turn) ? "Your move" : "";
  }

  view() {
    if (!this.#contents) return null;
    const { lobby, own, finished, reports } = this.#contents;
    const others = lobby.tables.filter(({ info }) => !info.private && ownSeat(info) < 0);
    const [seeks, live] = ["waiting", "playing"].map((wanted) => others.filter(({ status }) => status === wanted));
    const liveCount = lobby.table_count - (lobby.tables.length - live.length);
    const online = lobby.online.map((name) =>
      html(
        "a",
        { class: "chip", href: linkTo("player", name), key: name },
        accountName(name, lobby.display_names?.[name]),
      ),
    );
    return html(
      "div",
      { class: "lobby" },
      html(
        "div",
        {},
        own.length > 0 && section("Your games", rows(own.map(ownRow), "")),
        this.#tournaments.length > 0 && section("Tournaments", rows(this.#tournaments.map(tournamentRow), "")),
        seeks.length > 0 && section("Open seats", rows(seeks.map(seekRow), "")),
        html("section", { class: "section", key: "new" }, html("h1", {}, "Choose a game"), this.#tiles),
      ),
      html(
        "div",
        {},
        reports.length > 0 && section("Matches", reports.map(standings)),
        section(
          `Being played (${liveCount})`,
          rows(live.slice(0, MAX_LIVE).map(tableRow), "Nobody else is playing now."),
        ),
        section(
          "Finished",
          rows(finished.games.map(tableRow), "No game has finished yet."),
          finished.more && html("a", { class: "button", href: linkTo("games") }, "All finished games"),
        ),
        online.length > 0 && section(`Online (${lobby.online_count})`, html("div", { class: "buttons" }, online)),
      ),
    );
  }
}

/** @param {Wire.MyGame} game */
function ownRow({ summary: { info, status }, my_turn: isMyTurn, seconds_left: seconds }) {
  const isWaiting = status === "waiting";
  const state = isMyTurn ? (isWaiting ? "Invitation" : "Your move") : isWaiting ? "Waiting for players" : "Waiting";
  const details = termsText(info) + (seconds === undefined || isWaiting ? "" : `, ${timeText(seconds)} left`);
  return row(
    linkTo("table", info.table),
    playersText(info),
    details,
    html("span", { class: isMyTurn && "pill" }, state),
  );
}

/** @param {Wire.TableSummary} summary */
function seekRow({ info }) {
  const hosts = info.seats.flatMap(({ name }, seat) => (name ? playerName(info, seat) : []));
  return html(
    "div",
    { class: "row", key: info.table },
    html("div", {}, html("strong", {}, hosts.join(", ")), html("small", { class: "muted" }, termsText(info))),
    button("Join", () => openTable("join", { table: info.table }), { class: "primary" }),
  );
}
