// #/projector/NAME: a tournament for a wall. It needs no touch, as it turns its own pages.

/** @import { Child } from "../ui/dom.js" */

import { html } from "../ui/dom.js";
import { shareBox } from "../ui/share.js";
import { attempt } from "../ui/toasts.js";
import { dataTable, linkTo } from "../ui/widgets.js";
import { FollowedTournament } from "./followed.js";
import { SmallBoard } from "./small_board.js";
import { playerNames, standingsTable } from "./tables.js";
import { tournamentTerms } from "./wording.js";

const ROWS_PER_PAGE = 12;
const SECONDS_PER_PAGE = 8;
const MAX_BOARDS = 4;

export default class ProjectorPage extends FollowedTournament {
  /** The top boards, by their tables' ids. @type {Map<string, SmallBoard>} */
  #boards = new Map();
  /** @type {Child} */
  #invitation = null;
  #seconds = 0;
  #round = 0;
  /** When the present round's pairings first appeared. */
  #pairedAt = -Infinity;

  async load() {
    await super.load();
    const { info, games } = this.report;
    if (this.#invitation && info.round !== this.#round) this.#pairedAt = this.#seconds;
    this.#round = info.round ?? 0;
    this.#watch(games.flatMap(({ table, result }) => (table && !result ? [table] : [])).slice(0, MAX_BOARDS));
    this.#invitation ??= await shareBox(linkTo("tournament", info.name), "Link to this tournament");
  }

  tick() {
    this.#seconds++;
    this.redraw();
  }

  close() {
    super.close();
    this.#watch([]);
  }

  view() {
    const { info, standings, announcements = [] } = this.report;
    const [latest] = announcements.slice(-1);
    const [rows, pageNumber] = this.#pageOf(standings);
    return html(
      "div",
      { class: "projector" },
      html(
        "div",
        { class: "heading" },
        html("div", {}, html("h1", {}, info.name), html("p", { class: "muted" }, tournamentTerms(info))),
        html("p", { class: "progress" }, html("strong", {}, this.progress)),
      ),
      this.#stage(),
      html("div", { class: "standings", key: "standings" }, standingsTable(info, rows, `Standings${pageNumber}`)),
      latest && html("p", { class: "announcement", key: "said" }, `${latest.by}: ${latest.text}`),
    );
  }

  /** A new round's pairings stay until each page has been seen twice. The top boards follow. */
  #stage() {
    const { info, games, next_games: coming } = this.report;
    if (coming) return this.#pairings(`Provisional pairings of round ${(info.round ?? 0) + 1}`, coming);
    if (!games.length)
      return html("div", { class: "card joining", key: "joining" }, html("h2", {}, "Scan to join"), this.#invitation);
    const isNew = this.#seconds - this.#pairedAt < 2 * SECONDS_PER_PAGE * Math.ceil(games.length / ROWS_PER_PAGE);
    const isArena = info.settings.format === "arena";
    if (this.#boards.size && (isArena || !isNew)) {
      const boards = [...this.#boards.values()].map(({ element }) => element);
      return html("div", { class: "top-boards", key: "boards" }, boards);
    }
    return this.#pairings(isArena ? "Games" : `Pairings of round ${info.round}`, games);
  }

  /**
   * @param {string} caption
   * @param {Wire.TournamentGame[]} games
   */
  #pairings(caption, games) {
    const [rows, pageNumber] = this.#pageOf(games);
    const { seats } = this.report.info;
    const lines = rows.map((game) => {
      const names = playerNames(this.report, game);
      const players = seats.map((_, seat) => names[seat] ?? (seat === 1 && game.note)); // A bye has one player.
      return [game.number, ...players, game.result];
    });
    return html(
      "div",
      { class: "pairings", key: "pairings" },
      dataTable(caption + pageNumber, ["Game", ...seats, "Result"], lines),
    );
  }

  /**
   * The rows whose turn it is, and their page's number if there are several.
   * @template Row
   * @param {Row[]} rows
   * @returns {[Row[], string]}
   */
  #pageOf(rows) {
    const pages = Math.ceil(rows.length / ROWS_PER_PAGE) || 1;
    const page = Math.floor(this.#seconds / SECONDS_PER_PAGE) % pages;
    return [rows.slice(page * ROWS_PER_PAGE, (page + 1) * ROWS_PER_PAGE), pages > 1 ? `, ${page + 1} of ${pages}` : ""];
  }

  /** @param {string[]} tables */
  #watch(tables) {
    const before = this.#boards;
    this.#boards = new Map((this.isClosed ? [] : tables).map((id) => [id, before.get(id) ?? new SmallBoard()]));
    for (const [id, board] of before) if (!this.#boards.has(id)) board.close();
    for (const [id, board] of this.#boards) if (!board.table) attempt(() => board.watch(id));
  }
}
