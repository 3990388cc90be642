// #/live and #/match/OWNER/NAME: one game after another, as on a projector.

/** @import { TableView } from "./table_view.js" */

import { Page } from "../app/page.js";
import { rows, standings, tableRow } from "../lobby/listings.js";
import { connection, RequestError } from "../net/connection.js";
import { RemoteTable } from "../net/remote_table.js";
import { html } from "../ui/dom.js";
import { button, note, section } from "../ui/widgets.js";
import { viewClassFor } from "./view_class.js";

const RESULT_PAUSE_MS = 3000;
const STANDINGS_MS = 7000;
const MAX_IDLE_MS = 20_000;

export default class LivePage extends Page {
  pollMs = 2000;
  #match = this.parts.join("/") || undefined;
  /** @type {TableView | null} */
  #view = null;
  /** @type {Wire.MatchReport | null} */
  #report = null;
  /** @type {number | null} */
  #endedAt = null;
  /** @type {Map<string, Wire.GameRecord>} */
  #records = new Map();
  #turnedAt = performance.now();
  #pages = 1;
  #hasMore = false;
  #countWhenListed = -1;

  async load() {
    if (this.#isReadyForAnother()) await this.#watchNextGame();
    const match = this.#match ?? this.#view?.table.info.match;
    this.#report = match ? await connection.request("get_match", { match }) : null;
    if (this.#match && this.#report) await this.#listGames(this.#report);
    if (!this.#view) return;
    // The standings go beside the board, so that a projector shows them without scrolling.
    this.#view.extra = this.#report && standings(this.#report);
    this.#view.draw();
    this.#turnStandings();
  }

  view() {
    const games = [...this.#records.values()].sort((one, other) => (one.round ?? 0) - (other.round ?? 0));
    const showMore = async () => {
      [this.#pages, this.#hasMore, this.#countWhenListed] = [2 * this.#pages, false, -1];
      await this.load();
      this.redraw();
    };
    const waiting = this.#report
      ? [html("h1", {}, "Match"), standings(this.#report)]
      : [html("h1", {}, "No game is being played"), note("The first to begin will be shown.")];
    return [
      this.#view?.element ?? html("div", { class: ["medium stack", !this.#report && "centred"] }, waiting),
      games.length > 0 &&
        html(
          "div",
          { class: "medium", key: "games" },
          section("Finished", rows(games.map(tableRow), ""), this.#hasMore && button("More", showMore)),
        ),
    ];
  }

  title() {
    return this.#view?.title ?? this.#match ?? "Watch";
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    return this.#view?.press(event) ?? false;
  }

  close() {
    super.close();
    this.#view?.close();
  }

  /** Nobody scrolls a projector, so standings that do not fit are shown a screenful at a time. */
  #turnStandings() {
    const box = this.element.querySelector(".side .standings .data:not(:hover, :focus-within)");
    if (!box || performance.now() - this.#turnedAt < STANDINGS_MS) return;
    this.#turnedAt = performance.now();
    const isAtEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 1;
    box.scrollTo({ top: isAtEnd ? 0 : box.scrollTop + 0.85 * box.clientHeight, behavior: "smooth" });
  }

  #isReadyForAnother() {
    if (!this.#view) return true;
    const { table, history } = this.#view;
    if (history.wanted !== null) return false;
    if (!table.isOver) return Boolean(table.failure) || table.msSinceMove >= MAX_IDLE_MS;
    this.#endedAt ??= performance.now();
    return performance.now() - this.#endedAt >= RESULT_PAUSE_MS;
  }

  async #watchNextGame() {
    try {
      const table = await RemoteTable.open("watch", { match: this.#match });
      const View = await viewClassFor(table);
      if (this.isClosed) return table.close();
      this.#view?.close();
      this.#view = new View(table, () => this.redraw());
      this.#endedAt = null;
    } catch (error) {
      if (!(error instanceof RequestError && error.code === "not_found")) throw error;
    }
  }

  /**
   * Lists a match's games. Records cost the server much, so it asks only when the list would grow.
   * @param {Wire.MatchReport} report
   */
  async #listGames(report) {
    if (this.#hasMore || this.#countWhenListed === report.games) return;
    /** @type {Wire.Records["next"]} */
    let after;
    for (let page = 0; page < this.#pages && (after || !page); page++) {
      /** @type {Wire.Records} */
      const answer = await connection.request("get_records", { match: this.#match, after });
      for (const record of answer.records) this.#records.set(record.info.table, record);
      after = answer.next;
    }
    [this.#hasMore, this.#countWhenListed] = [Boolean(after), report.games];
  }
}
