// #/table/ID and #/table/ID/PLIES: one game, played by whoever has a seat and watched by anyone else.

/** @import { TableView } from "./table_view.js" */

import { dismissInvitation } from "../app/invitations.js";
import { takeOpenedTable } from "../app/open_table.js";
import { countIn, Page } from "../app/page.js";
import { replaceAddress } from "../app/router.js";
import { RequestError } from "../net/connection.js";
import { ownSeat, RemoteTable } from "../net/remote_table.js";
import { linkTo } from "../ui/widgets.js";
import { viewClassFor } from "./view_class.js";

export default class TablePage extends Page {
  /** @type {TableView | null} */
  #view = null;
  #link = location.hash;

  async load() {
    if (this.#view) return; // The table catches up by itself.
    const [id = "", plies] = this.parts;
    const table = takeOpenedTable(id) ?? (await this.#open(id));
    const View = await viewClassFor(table);
    if (this.isClosed) return table.close();
    dismissInvitation(id);
    this.#view = new View(table, () => this.#onChange());
    await this.#view.history.goTo(countIn(plies) ?? Infinity);
    this.#view.draw();
    this.#view.redraw(); // Its lists can be scrolled only once they are on the page.
  }

  view() {
    return this.#view?.element;
  }

  title() {
    return this.#view?.title ?? "";
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    return this.#view?.press(event) ?? false;
  }

  close() {
    super.close();
    this.#view?.close();
  }

  /** The address always names the position on show, so that it can be shared. */
  #onChange() {
    const plies = this.#view?.history.wanted ?? null;
    const link = linkTo("table", this.parts[0], ...(plies === null ? [] : [plies]));
    if (link !== this.#link && location.hash === this.#link) replaceAddress(link);
    this.#link = link;
    this.redraw();
  }

  /**
   * Watches a table, or returns to the visitor's seat there.
   * @param {string} table
   */
  async #open(table) {
    const watched = await RemoteTable.open("watch", { table }).catch((error) => {
      const message = `there is no table '${table.slice(0, 64)}' on this server`;
      throw error.code === "bad_request" ? new RequestError({ code: "not_found", message }) : error;
    });
    const seat = ownSeat(watched.info);
    if (this.isClosed || seat < 0 || watched.info.seats[seat].taken === false) return watched;
    watched.close();
    return RemoteTable.open("join", { table, seat });
  }
}
