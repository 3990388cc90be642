// The pages: lobby, one table, and live games. `refresh()` is polled while the connection is up.

import { RequestError } from "./connection.js";
import { fill, html, linkTo } from "./dom.js";
import { standings, tableRow } from "./listings.js";
import { RemoteTable } from "./remote_table.js";
import { TableView } from "./table_view.js";

const MAX_MATCHES = 5;
const GAMES_PER_PAGE = 20;
const RESULT_PAUSE_MS = 3000;
const MAX_IDLE_MS = 30_000;

const note = (text) => html("p", { class: "muted" }, text);
// A visitor with a token is also sent its private tables. Showing their ids would let others join.
const isPublic = ({ info }) => !info.private;

class Page {
  element = html("div");
  view = null;
  isClosed = false;

  constructor(connection) {
    this.connection = connection;
  }

  close() {
    this.isClosed = true;
    this.view?.close();
  }

  // Watches a table in place of the last. Returns whether the visitor is still on this page.
  async watch(query, onStep = () => {}) {
    // Wait, or an earlier page's `leave` for the same table could undo this `watch`.
    await this.connection.answered();
    if (this.isClosed) return false;
    const update = await this.connection.request("watch", { ...query, view: true });
    if (this.isClosed) {
      this.connection.request("leave", { table: update.table });
      return false;
    }
    if (update.table === this.view?.table.id) {
      this.view.handleMessage(update);
    } else {
      this.view?.close();
      this.view = new TableView(this.connection, new RemoteTable(update), onStep);
    }
    return true;
  }
}

// Lists the running matches, the live games and the finished games.
export class LobbyPage extends Page {
  #page;
  #lists = [html("div", { class: "matches" }), html("div"), html("div")];

  constructor(connection, page) {
    super(connection);
    this.#page = page;
  }

  async refresh() {
    const ask = (...request) => this.connection.request(...request);
    const lobby = await ask("get_lobby");
    const names = (lobby.matches ?? []).slice(0, MAX_MATCHES);
    const reports = await Promise.all(names.map((match) => ask("get_match", { match })));
    const { games, more } = await ask("get_games", { page: this.#page, page_size: GAMES_PER_PAGE });
    const [matches, live, finished] = this.#lists;
    const tables = lobby.tables.filter(isPublic);
    const count = lobby.table_count - (lobby.tables.length - tables.length);
    const over = games.filter((game) => game.result && isPublic(game));
    const pageLink = (label, change) =>
      html("a", { class: "page-link", href: linkTo("games", this.#page + change) }, label);
    fill(matches, reports.map(standings));
    fill(
      live,
      html("h2", {}, `Being played (${count})`),
      tables.length ? tables.map(tableRow) : note("No game is being played now."),
    );
    fill(
      finished,
      html("h2", {}, "Finished"),
      over.length ? over.map(tableRow) : note(more ? "None of these has finished." : "None yet."),
      this.#page > 1 && pageLink("Newer", -1),
      more && pageLink("Older", 1),
    );
    const shown = this.#page > 1 ? [finished] : this.#lists;
    if (this.element.firstChild !== shown[0]) this.element.replaceChildren(...shown);
  }
}

// Shows one table, after a given number of plies.
export class TablePage extends Page {
  #id;
  #plies;

  constructor(connection, id, plies) {
    super(connection);
    this.#id = id;
    this.#plies = plies;
  }

  async refresh() {
    // The URL always names the position shown, so that it can be shared.
    const keepAddress = (plies) =>
      history.replaceState(null, "", linkTo("table", this.#id, ...(plies === null ? [] : [plies])));
    if (!this.view && (await this.watch({ table: this.#id }, keepAddress))) {
      this.element.replaceChildren(this.view.element);
      this.view.goTo(this.#plies);
    }
  }
}

// Follows one game after another: the server's featured game, or the games of one match.
export class LivePage extends Page {
  #match;
  #endedAt = null;
  #stage = html("div");
  #standings = html("div", { class: "aside" });
  #games = html("div");
  #records = { found: new Map(), pages: 1, hasMore: false, countWhenAsked: null };

  constructor(connection, match) {
    super(connection);
    this.#match = match;
    if (!match) fill(this.#stage, note("No game is being played. The first to begin will be shown."));
  }

  async refresh() {
    const match = this.#match ?? this.view?.table.info.match;
    const report = match && (await this.connection.request("get_match", { match }));
    if (this.#isReadyForAnother()) await this.#watchNextGame();
    fill(this.#standings, report && standings(report));
    if (this.#match) await this.#listGames(report);
    if (this.element.firstChild !== this.#stage) {
      this.element.replaceChildren(this.#stage, this.#games);
    }
    // The standings go beside the board, so that a projector shows them without scrolling.
    const place = this.view?.side ?? this.#stage;
    if (this.#standings.parentNode !== place) place.append(this.#standings);
  }

  #isReadyForAnother() {
    if (!this.view) return true;
    if (this.view.isLookingBack) return false;
    // Leave an idle game, since an abandoned one may stay unfinished for weeks.
    if (!this.view.table.isOver) return this.view.table.msSinceUpdate >= MAX_IDLE_MS;
    this.#endedAt ??= performance.now();
    return performance.now() - this.#endedAt >= RESULT_PAUSE_MS;
  }

  async #watchNextGame() {
    try {
      const shown = this.view;
      await this.watch({ match: this.#match });
      if (this.view !== shown) this.#stage.replaceChildren(this.view.element);
      this.#endedAt = null;
    } catch (error) {
      if (!(error instanceof RequestError && error.code === "not_found")) throw error;
    }
  }

  // Lists a match's games. Records cost the server much, so it asks only when the list would grow.
  async #listGames(report) {
    const records = this.#records;
    if (records.hasMore || records.countWhenAsked === report.games) return;
    let after;
    for (let page = 0; page < records.pages && (after || !page); page++) {
      const answer = await this.connection.request("get_records", { match: this.#match, after });
      for (const record of answer.records) records.found.set(record.info.table, record);
      after = answer.next;
    }
    Object.assign(records, { hasMore: Boolean(after), countWhenAsked: report.games });
    const showMore = () =>
      Object.assign(records, { pages: 2 * records.pages, hasMore: false, countWhenAsked: null });
    const games = [...records.found.values()].sort((one, other) => one.round - other.round);
    fill(
      this.#games,
      games.length > 0 && html("h2", {}, "Finished"),
      games.map(tableRow),
      records.hasMore && html("button", { onclick: showMore }, "More"),
    );
  }
}
