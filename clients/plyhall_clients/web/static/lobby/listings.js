// Lists of tables and tournaments, and a match's standings.

/** @import { Child } from "../ui/dom.js" */

import { progressText as tournamentProgress, tournamentTerms } from "../tournaments/wording.js";
import { html } from "../ui/dom.js";
import { counted, playersText, resultText, signed, termsText } from "../ui/formatting.js";
import { dataTable, linkTo, note } from "../ui/widgets.js";

/**
 * A row in a list, which is a link.
 * @type {(href: string, title: Child, details: Child, aside: Child) => Child}
 */
export const row = (href, title, details, aside) =>
  html(
    "a",
    { class: "row", href, key: href },
    html("div", {}, html("strong", {}, title), html("small", { class: "muted" }, details)),
    html("span", {}, aside),
  );

/** @type {(items: Child[], ifNone: string) => Child} */
export const rows = (items, ifNone) => (items.length ? html("div", { class: "rows card" }, items) : note(ifNone));

/**
 * A finished game links to its first position, for replay.
 * @param {Partial<Wire.TableSummary> & {info: Wire.TableInfo}} summary
 */
export function tableRow({ info, status, plies = 0, spectators, result }) {
  const progress = `${plies} ${plies === 1 ? "ply" : "plies"}${spectators ? `, ${spectators} watching` : ""}`;
  const statusText = status === "waiting" ? "Waiting for players" : progress;
  const href = result ? linkTo("table", info.table, 0) : linkTo("table", info.table);
  return row(href, playersText(info), termsText(info), result ? resultText(info, result) : statusText);
}

/** @param {Wire.TournamentInfo} info */
export const tournamentRow = (info) =>
  row(
    linkTo("tournament", info.name),
    info.name,
    `${tournamentTerms(info)}, ${counted(info.players, "player")}`,
    info.status === "over" ? "Over" : tournamentProgress(info),
  );

/** @param {Wire.MatchReport} report */
export function standings(report) {
  const lines = report.players
    .toSorted((one, other) => (one.rank ?? 0) - (other.rank ?? 0))
    .map((player) => {
      const { rank, name, owner, points, wins, draws, losses } = player;
      return [rank, owner ? `${owner}/${name}` : name, points, wins, draws, losses, eloText(player)];
    });
  const caption = [html("a", { href: linkTo("match", report.match) }, report.match), progressText(report)];
  const table = dataTable(caption, ["#", "Player", "Points", "W", "D", "L", "Elo"], lines);
  return html("div", { class: "standings", key: report.match }, table);
}

/** @param {Wire.MatchReport} report */
function progressText({ game, games, planned, finished, sprt }) {
  const parts = [game, finished ? `finished after ${counted(games, "game")}` : `${games} of ${planned} games`];
  if (sprt) {
    const [llr, lower, upper] = [sprt.llr, sprt.lower, sprt.upper].map((each) => each.toFixed(2));
    parts.push(`LLR ${llr} (${lower}, ${upper})${sprt.verdict ? `, ${sprt.verdict} accepted` : ""}`);
  }
  return `: ${parts.join(", ")}`;
}

/**
 * Elo with its error. A player who won or lost every game has only a bound.
 * @param {Wire.Standing} player
 */
function eloText({ elo, elo_error: error, elo_low: low, elo_high: high }) {
  if (elo === null) return "-";
  if (error !== null) return `${signed(elo)} ± ${error.toFixed(0)}`;
  return high === null ? `> ${signed(low ?? elo)}` : `< ${signed(high)}`;
}
