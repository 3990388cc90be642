// #/tournaments and #/tournaments/PAGE: the tournaments, with the unfinished ones first.

import { countIn, Page } from "../app/page.js";
import { session } from "../app/session.js";
import { rows, tournamentRow } from "../lobby/listings.js";
import { connection } from "../net/connection.js";
import { html } from "../ui/dom.js";
import { button, linkTo, note, pager } from "../ui/widgets.js";
import { openNewTournament } from "./new_tournament.js";
import { isOrganiser } from "./organising.js";

export default class TournamentsPage extends Page {
  pollMs = 5000;
  #page = countIn(this.parts[0]) || 1;
  /** @type {Omit<Wire.Tournaments, "type">} */
  #found = { tournaments: [], more: false };

  async load() {
    this.#found = await connection.request("get_tournaments", { page: this.#page });
  }

  title() {
    return "Tournaments";
  }

  view() {
    return html(
      "div",
      { class: "medium stack" },
      html(
        "div",
        { class: "heading" },
        html("h1", {}, this.title()),
        isOrganiser() && button("New tournament", openNewTournament, { class: "primary" }),
      ),
      rows(this.#found.tournaments.map(tournamentRow), "There is no tournament yet."),
      pager(this.#page, this.#found.more, (page) => linkTo("tournaments", page)),
      !isOrganiser() &&
        note(
          "Only organisers create tournaments. To become one, ask the server's operator to run ",
          html("code", {}, `plyhall organiser add ${session.isMember ? session.name : "NAME"}`),
          ", and then reload this page.",
        ),
    );
  }
}
