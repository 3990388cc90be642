// #/play/GAME: starts a game against the AI at once.

import { openTable } from "../app/open_table.js";
import { Page } from "../app/page.js";
import { connection } from "../net/connection.js";
import { computer } from "./ai_strength.js";

export default class PlayPage extends Page {
  async load() {
    const game = this.parts.join("/");
    if (!game) return location.replace("#/");
    const facts = connection.welcome?.games.find(({ name }) => name === game.split(":")[0].toLowerCase());
    // Replacing the address keeps a reload, or Back, from starting a second game.
    await openTable("create", { game, seats: [{ kind: "me" }], fill: computer(facts) }, { replace: true });
  }
}
