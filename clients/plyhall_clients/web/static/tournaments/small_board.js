// A game for onlookers: only its board, players and clocks.

import { BoardView } from "../board/board_view.js";
import { hasPicture } from "../board/picture.js";
import { seatRows } from "../game/seats.js";
import { RequestError } from "../net/connection.js";
import { lastMovedCells, RemoteTable } from "../net/remote_table.js";
import { create, html, render } from "../ui/dom.js";

const DRAW_MS = 250;

export class SmallBoard {
  element = create(html("div", { class: "small-board" }));
  /** @type {RemoteTable | null} */
  table = null;
  #board = new BoardView();
  #isOpening = false;
  #isClosed = false;
  #sequenceDrawn = 0;
  #timer = setInterval(() => this.#draw(), DRAW_MS);

  /** @param {string} id */
  async watch(id) {
    if (this.#isOpening) return;
    this.#isOpening = true;
    try {
      this.table = await RemoteTable.open("watch", { table: id });
    } catch (error) {
      // A round's tables open a moment after its pairing, and then the page asks again.
      if (!(error instanceof RequestError)) throw error;
    }
    this.#isOpening = false;
    if (this.#isClosed) this.close();
    else this.#draw();
  }

  close() {
    this.#isClosed = true;
    clearInterval(this.#timer);
    this.table?.close();
  }

  #draw() {
    const { table } = this;
    if (!table) return;
    const { info, moves, state } = table;
    const board = state.board ?? {};
    if (hasPicture(board) && state.sequence !== this.#sequenceDrawn) {
      this.#sequenceDrawn = state.sequence;
      const marks = { moved: board.surface === "cards" ? [] : lastMovedCells(moves) };
      this.#board.show({ board, seats: info.seats, flipped: false, marks, listener: null });
    }
    render(
      this.element,
      html("div", {}, hasPicture(board) ? this.#board.element : html("p", { class: "notes" }, board.notes?.join("\n"))),
      html("ul", { class: "seats" }, seatRows(table, [...info.seats.keys()], moves.length)),
    );
  }
}
