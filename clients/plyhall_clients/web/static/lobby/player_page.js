// #/player/NAME/PAGE: a player's ratings and games.

import { countIn, Page } from "../app/page.js";
import { session } from "../app/session.js";
import { conductButton } from "../conduct/player_dialog.js";
import { connection } from "../net/connection.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { accountName, counted, dateText, specText } from "../ui/formatting.js";
import { button, linkTo, note, pager, section } from "../ui/widgets.js";
import { createGameTiles } from "./game_tiles.js";
import { rows, tableRow } from "./listings.js";
import { openNewGame } from "./new_game.js";
import { ratingGraph } from "./rating_graph.js";

export default class PlayerPage extends Page {
  #page = countIn(this.parts[1]) || 1;
  /** @type {Wire.Profile | null} */
  #profile = null;
  /** @type {Wire.Games | null} */
  #games = null;

  async load() {
    this.#profile = await connection.request("get_profile", { name: this.parts[0] ?? "" });
    const { name, created } = this.#profile;
    if (created) this.#games = await connection.request("get_games", { player: name, page: this.#page });
  }

  title() {
    return this.#profile ? accountName(this.#profile.name, this.#profile.display_name) : "";
  }

  view() {
    if (!this.#profile) return null;
    const { name, created, guest, organiser, online, ratings = [] } = this.#profile;
    const facts = [
      online && "Online",
      organiser && "Organiser",
      guest && "Guest",
      created && `Joined ${dateText(created)}`,
    ];
    return html(
      "div",
      { class: "medium stack" },
      html(
        "div",
        { class: "heading" },
        html("div", {}, html("h1", {}, this.title()), note(facts.filter(Boolean).join(" · "))),
        Boolean(created) && name !== session.name && button("Challenge", () => challenge(name), { class: "primary" }),
      ),
      Boolean(created) && conductButton(name, "Mute, block or report"),
      ratings.length ? html("div", { class: "ratings" }, ratings.map(ratingCard)) : note("No rated games yet."),
      this.#games &&
        section(
          "Games",
          rows(this.#games.games.map(tableRow), "None yet."),
          pager(this.#page, this.#games.more, (page) => linkTo("player", name, page)),
        ),
    );
  }
}

/** @param {string} name */
const challenge = (name) =>
  openDialog(`Challenge ${name}`, ({ close }) =>
    createGameTiles((game) => {
      close();
      openNewGame(game, name);
    }),
  );

/** @param {Wire.RatingHistory} ladder */
const ratingCard = ({ game, rating, deviation, games, history }) =>
  html(
    "section",
    { class: "card padded stack" },
    html(
      "div",
      { class: "heading" },
      html("h2", {}, specText(game, connection.welcome?.games ?? [])),
      html(
        "span",
        {},
        html("strong", { class: "rating" }, Math.round(rating)),
        html("small", { class: "muted" }, ` ± ${Math.round(deviation)}, ${counted(games, "game")}`),
      ),
    ),
    history && ratingGraph(history),
  );
