// Which of a table's positions is on show, and the boards of earlier ones.

/** @import { RemoteTable } from "../net/remote_table.js" */

import { connection } from "../net/connection.js";
import { attempt } from "../ui/toasts.js";

export class History {
  /** How many moves to show. `null` follows the game. @type {number | null} */
  wanted = null;
  /**
   * The earlier position on show, which lags `wanted` until its board has come.
   * @type {{plies: number, board: Wire.Board} | null}
   */
  past = null;
  #isFetching = false;
  #table;
  #redraw;

  /**
   * @param {RemoteTable} table
   * @param {() => void} redraw
   */
  constructor(table, redraw) {
    this.#table = table;
    this.#redraw = redraw;
  }

  /** @param {number} plies */
  goTo(plies) {
    this.wanted = plies < this.#table.moves.length ? Math.max(plies, 0) : null;
    if (this.wanted === null) this.past = null;
    this.#redraw();
    return attempt(() => this.#fetch());
  }

  /** @param {number} change */
  step(change) {
    return this.goTo((this.wanted ?? this.#table.moves.length) + change);
  }

  /** One request at a time, so that a held key does not queue up boards that nobody will see. */
  async #fetch() {
    if (this.#isFetching) return;
    this.#isFetching = true;
    try {
      while (this.wanted !== null && this.wanted !== this.past?.plies) {
        const plies = this.wanted;
        const { board } = await connection.request("get_board", { table: this.#table.id, plies });
        if (this.wanted !== null) this.past = { plies, board };
        this.#redraw();
      }
    } finally {
      this.#isFetching = false;
    }
  }
}
