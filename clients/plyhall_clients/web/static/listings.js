// Lists of tables, and a match's standings.

import { html, linkTo } from "./dom.js";
import { counted, playersText, resultText, signed, termsText } from "./formatting.js";

// A table's row in a list. A finished game links to its first position, for replay.
export function tableRow({ info, status, plies = 0, spectators, result }) {
  const progress = counted(plies, "move") + (spectators ? `, ${spectators} watching` : "");
  const statusText = status === "waiting" ? "Waiting for players" : progress;
  const href = result ? linkTo("table", info.table, 0) : linkTo("table", info.table);
  return html(
    "a",
    { class: "row", href },
    html("strong", {}, playersText(info)),
    html("span", { class: "muted" }, termsText(info)),
    html("span", {}, result ? resultText(info, result) : statusText),
  );
}

export function standings(report) {
  const headings = ["#", "Player", "Points", "W", "D", "L", "Elo"];
  const ranked = [...report.players].sort((one, other) => other.points - one.points);
  const rows = ranked.map(({ name, owner, points, wins, draws, losses, ...figures }, index) => {
    const cells = [index + 1, owner ? `${owner}/${name}` : name, points, wins, draws, losses, eloText(figures)];
    return html("tr", {}, cells.map((cell) => html("td", {}, `${cell}`)));
  });
  return html(
    "table",
    { class: "standings" },
    html("caption", {}, html("a", { href: linkTo("match", report.match) }, report.match), progressText(report)),
    html("tr", {}, headings.map((heading) => html("th", {}, heading))),
    rows,
  );
}

function progressText({ game, games, planned, finished, sprt }) {
  const parts = [game, finished ? `finished after ${counted(games, "game")}` : `${games} of ${planned} games`];
  if (sprt) {
    const [llr, lower, upper] = [sprt.llr, sprt.lower, sprt.upper].map((each) => each.toFixed(2));
    parts.push(`LLR ${llr} (${lower}, ${upper})${sprt.verdict ? `, ${sprt.verdict} accepted` : ""}`);
  }
  return `: ${parts.join(", ")}`;
}

// Elo with its error. A player who won or lost every game has only a bound.
function eloText({ elo, elo_error: error, elo_low: low, elo_high: high }) {
  if (elo === null) return "-";
  if (error === null) return high === null ? `> ${signed(low)}` : `< ${signed(high)}`;
  return `${signed(elo)} ± ${error.toFixed(0)}`;
}
