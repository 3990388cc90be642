// #/ladders/GAME/PAGE: the players of each game, by rating.

import { countIn, Page } from "../app/page.js";
import { connection } from "../net/connection.js";
import { html } from "../ui/dom.js";
import { accountName, specText } from "../ui/formatting.js";
import { dataTable, linkTo, note, pager } from "../ui/widgets.js";

const PAGE_SIZE = 50;

export default class LaddersPage extends Page {
  #page = countIn(this.parts[1]) || 1;
  #game = "";
  /** @type {Wire.Ratings | null} */
  #answer = null;

  async load() {
    this.#game = this.parts[0] || (connection.welcome?.games[0].name ?? "");
    this.#answer = await connection.request("get_ratings", {
      game: this.#game,
      page: this.#page,
      page_size: PAGE_SIZE,
    });
  }

  redraw() {
    super.redraw();
    this.element.querySelector(".chip[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  title() {
    return "Rating ladders";
  }

  view() {
    const { ratings = [], more = false } = this.#answer ?? {};
    const games = connection.welcome?.games ?? [];
    const tabs = games.map(({ name, title }) =>
      html("a", { class: "chip", href: linkTo("ladders", name), "aria-current": name === this.#game && "page" }, title),
    );
    const ladders = [...Map.groupBy(ratings, ({ game }) => game)].map(([game, players]) =>
      dataTable(specText(game, games), ["#", "Player", "Rating", "Games"], players.map(ladderRow)),
    );
    return html(
      "div",
      { class: "medium stack" },
      html("h1", {}, this.title()),
      html("nav", { class: "buttons ladder-games", "aria-label": "Games" }, tabs),
      ladders.length ? ladders : note("Nobody has played a rated game of this yet."),
      pager(this.#page, more, (page) => linkTo("ladders", this.#game, page)),
    );
  }
}

/** @param {Wire.Rating} rating */
const ladderRow = ({ rank, name, display_name: displayName, rating, deviation, games }) => [
  rank,
  html("a", { href: linkTo("player", name) }, accountName(name, displayName)),
  [html("strong", {}, Math.round(rating)), html("small", { class: "muted" }, ` ± ${Math.round(deviation)}`)],
  games,
];
