// A tournament's standings, cross table and games.

/** @import { Child } from "../ui/dom.js" */

import { html } from "../ui/dom.js";
import { accountName } from "../ui/formatting.js";
import { dataTable, linkTo } from "../ui/widgets.js";

/** @type {Record<string, string | undefined>} */
const ABBREVIATIONS = { Buchholz: "BH", "Sonneborn-Berger": "SB", "Direct encounter": "DE", Performance: "Perf." };

/** @type {(row: Wire.TournamentStanding, name?: Child) => Child} */
export const playerCell = (row, name = accountName(row.name, row.display_name)) => [
  name,
  row.status !== "active" && html("small", { class: "muted" }, ` ${row.status}`),
  row.streak && html("small", { class: "streak" }, " on a streak"),
];

/**
 * @param {Wire.TournamentInfo} info
 * @param {Wire.TournamentStanding[]} rows
 * @param {Child} caption
 * @param {(row: Wire.TournamentStanding) => Child} [player]
 */
export function standingsTable({ tie_breaks: tieBreaks = [] }, rows, caption, player = (row) => playerCell(row)) {
  const headings = ["#", "Player", "Points", ...tieBreaks.map((name) => ABBREVIATIONS[name] ?? name)];
  const lines = rows.map((row) => [row.rank, player(row), html("strong", {}, row.points), ...(row.tie_breaks ?? [])]);
  return dataTable(caption, headings, lines);
}

/** @param {Wire.TournamentReport} report */
export function crossTable({ info, standings }) {
  const isArena = info.settings.format === "arena";
  const rounds = isArena ? ["Latest games"] : Array.from({ length: info.round ?? 0 }, (_, index) => `${index + 1}`);
  const lines = standings.map(({ results = [], ...row }, index) => [
    index + 1,
    playerCell(row),
    html("strong", {}, row.points),
    ...(isArena ? [results.join(" ")] : results),
  ]);
  const caption = isArena ? "The points of each game" : "Opponents by number, with the side and the score";
  return dataTable(caption, ["No.", "Player", "Points", ...rounds], lines);
}

/**
 * A game's players, named as in the standings.
 * @type {(report: Wire.TournamentReport, game: Wire.TournamentGame) => string[]}
 */
export const playerNames = ({ standings }, { players }) =>
  players.map((name) => accountName(name, standings.find((row) => row.name === name)?.display_name));

/**
 * A game's players, one to a line, each with their side.
 * @type {(report: Wire.TournamentReport, game: Wire.TournamentGame) => Child}
 */
const seatedPlayers = (report, game) =>
  playerNames(report, game).map((name, seat) =>
    html(
      "span",
      {},
      html("strong", {}, name),
      game.players.length > 1 && html("small", { class: "muted" }, ` ${report.info.seats[seat]}`),
    ),
  );

/** @type {(report: Wire.TournamentReport, game: Wire.TournamentGame, control?: Child) => Child} */
export function gameRow(report, game, control) {
  const { number, table, result, note } = game;
  const href = table && (result ? linkTo("table", table, 0) : linkTo("table", table));
  return html(
    "div",
    { class: "row game", key: number },
    html("small", { class: "muted" }, number),
    html(href ? "a" : "div", { href }, seatedPlayers(report, game), note && html("small", { class: "muted" }, note)),
    html("span", { class: result ? "result" : "muted" }, result ?? "playing"),
    control,
  );
}
