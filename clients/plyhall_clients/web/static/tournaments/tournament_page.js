// #/tournament/NAME: where players join and wait, organisers run it, and anyone sees the results.

import { rows } from "../lobby/listings.js";
import { connection } from "../net/connection.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { saveFile } from "../ui/download.js";
import { accountName } from "../ui/formatting.js";
import { shareBox } from "../ui/share.js";
import { button, choice, linkTo, note, section } from "../ui/widgets.js";
import { entryButtons } from "./entry.js";
import { FollowedTournament } from "./followed.js";
import { isOrganiser, openGameControls, openPlayerControls, organiserPanel } from "./organising.js";
import { crossTable, gameRow, playerCell, standingsTable } from "./tables.js";
import { ownText, tournamentTerms } from "./wording.js";

const TABS = ["Standings", "Games", "Cross table", "Log"];
/** @type {[Wire.ExportTournament["format"], string][]} */
const DOWNLOADS = [
  ["html", "Web page"],
  ["csv", "CSV"],
  ["trf", "TRF"],
  ["games", "Game records"],
];

export default class TournamentPage extends FollowedTournament {
  #tab = TABS[0];

  view() {
    const { info, announcements = [] } = this.report;
    const [latest] = announcements.slice(-1);
    const tabs = TABS.map((tab) => /** @type {[string, string]} */ ([tab, tab]));
    const show = (/** @type {string} */ tab) => {
      [this.#tab, this.wanted] = [tab, { log: tab === "Log" }];
      return this.refresh();
    };
    return html(
      "div",
      { class: "tournament" },
      html(
        "div",
        { class: "stack" },
        html(
          "section",
          { class: "card padded stack" },
          html("div", {}, html("h1", {}, info.name), note(tournamentTerms(info))),
          html("p", { class: "progress" }, html("strong", {}, this.progress)),
          html("p", { role: "status" }, ownText(this.report)),
          latest && html("p", { class: "announcement", key: "said" }, `${latest.by}: ${latest.text}`),
          entryButtons(this),
          html(
            "div",
            { class: "buttons fill", key: "share" },
            button("Link and QR code", () => this.#share(), { class: "quiet" }),
            html("a", { class: "button quiet", href: linkTo("projector", info.name) }, "Projector"),
          ),
        ),
        organiserPanel(this),
      ),
      html("div", { class: "stack" }, choice("Show", tabs, this.#tab, show), this.#contents(), this.#downloads()),
    );
  }

  #contents() {
    const { info, standings } = this.report;
    if (this.#tab === "Games") return this.#games();
    if (this.#tab === "Log") return this.#log();
    if (!standings.length) return note("Nobody has joined yet.");
    const table =
      this.#tab === "Standings"
        ? standingsTable(info, standings, "Standings", (row) => this.#player(row))
        : crossTable(this.report);
    return [html("div", { class: "standings", key: this.#tab }, table), html("small", { class: "muted" }, info.rules)];
  }

  /** @param {Wire.TournamentStanding} row */
  #player(row) {
    const name = accountName(row.name, row.display_name);
    const mayChange = isOrganiser() && this.report.info.status !== "over";
    const cell = playerCell(
      row,
      mayChange ? button(name, () => openPlayerControls(this, row), { class: "link" }) : name,
    );
    return html("span", { class: row.name === this.report.own?.name && "own" }, cell);
  }

  #games() {
    const { info, games } = this.report;
    const latest = info.round ?? 0;
    const showRound = (/** @type {number} */ round) => {
      this.wanted = round === latest ? {} : { round };
      return this.refresh();
    };
    /** @type {[number, string][]} */
    const rounds = info.settings.format === "arena" ? [] : Array.from(Array(latest), (_, n) => [n + 1, `${n + 1}`]);
    /** @param {Wire.TournamentGame} game */
    const edit = (game) =>
      isOrganiser() &&
      game.players.length > 1 &&
      button("Edit", () => openGameControls(this, game), { "aria-label": `Edit game ${game.number}` });
    return [
      rounds.length > 1 && choice("Round", rounds, this.wanted.round ?? latest, showRound),
      rows(
        games.map((game) => gameRow(this.report, game, edit(game))),
        "No game has been paired yet.",
      ),
    ];
  }

  #log() {
    const { log = [], announcements = [] } = this.report;
    const spoken = announcements.map((line) => ({ ...line, text: `announced: ${line.text}` }));
    const lines = [...log, ...spoken].toSorted((one, other) => other.at - one.at);
    const items = lines.map(({ at, by, text }) => {
      const time = new Date(1000 * at).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" });
      return html("div", { class: "row" }, html("div", {}, `${by} ${text}`), html("small", { class: "muted" }, time));
    });
    return rows(items, "No organiser has changed anything.");
  }

  #downloads() {
    const { round, seats, settings } = this.report.info;
    const offered = DOWNLOADS.filter(
      ([format]) => !(format === "trf" && seats.length > 2) && !(format === "games" && settings.over_the_board),
    );
    const buttons = offered.map(([format, label]) => button(label, () => this.#download(format)));
    return Boolean(round) && section("Download", html("div", { class: "buttons fill" }, buttons));
  }

  /** @param {Wire.ExportTournament["format"]} format */
  async #download(format) {
    let part = await connection.request("export_tournament", { ...this.address, format });
    let { text } = part;
    while (part.next) {
      part = await connection.request("export_tournament", { ...this.address, format, offset: part.next });
      text += part.text;
    }
    saveFile(`${this.report.info.name}.${part.suffix}`, text);
  }

  async #share() {
    const box = await shareBox(linkTo("tournament", this.report.info.name), "Link to this tournament");
    await openDialog("Invite players", () => box);
  }
}
