// #/games/PAGE: the finished games, newest first.

import { countIn, Page } from "../app/page.js";
import { connection } from "../net/connection.js";
import { html } from "../ui/dom.js";
import { linkTo, pager } from "../ui/widgets.js";
import { rows, tableRow } from "./listings.js";

export default class GamesPage extends Page {
  #page = countIn(this.parts[0]) || 1;
  /** @type {Wire.Games | null} */
  #answer = null;

  async load() {
    this.#answer = await connection.request("get_games", { finished: true, page: this.#page });
  }

  title() {
    return "Finished games";
  }

  view() {
    const { games = [], more = false } = this.#answer ?? {};
    return html(
      "div",
      { class: "medium stack" },
      html("h1", {}, this.title()),
      rows(games.map(tableRow), "There are none here."),
      pager(this.#page, more, (page) => linkTo("games", page)),
    );
  }
}
