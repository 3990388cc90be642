// One table as a spectator knows it. It holds no rules.

import { eventText } from "./phrases.js";

export const CHANCE = -1;
const MOST_LINES_OF_TALK = 100;

export class Table {
  moves = [];
  talk = [];
  leavers = new Set();
  lastEvent = 0;
  #thinking = null;
  #updatedAt = 0;

  constructor(update) {
    this.id = update.table;
    this.hear(update);
  }

  get isOver() {
    return this.state.status === "over";
  }

  get msSinceUpdate() {
    return performance.now() - this.#updatedAt;
  }

  hear(message) {
    if (message.type === "update") this.#update(message);
    if (message.type === "chat") this.#note(`${message.name}: ${message.text}`, true);
    if (message.type === "thinking" && message.turn === this.state.turn) this.#thinking = message;
  }

  // As they read at this moment.
  clocks(isConnected) {
    const { clocks, ticking, to_move: mover } = this.state;
    const passed = ticking && isConnected ? this.msSinceUpdate / 1000 : 0;
    return clocks?.map((left, seat) => Math.max(0, seat === mover ? left - passed : left));
  }

  // The cells to highlight after so many moves. A roll of the dice leaves the last move on show.
  movedCells(plies) {
    const last = this.moves.slice(0, plies).findLast(({ seat, cells }) => seat !== CHANCE || cells);
    return last?.cells ?? [last?.move]; // A move that names no cells may be written as one.
  }

  // The latest opinion after so many moves: a `seat`, its `evaluation` and perhaps a `line`.
  thought(plies) {
    const judged = this.moves.slice(0, plies).findLast((move) => move.evaluation);
    const thinking = plies === this.moves.length ? this.#thinking : null;
    if (!thinking || (judged && judged.turn > thinking.turn)) return judged;
    if (judged?.turn !== thinking.turn) return thinking;
    return thinking.line[0] === judged.label ? { ...judged, line: thinking.line } : judged;
  }

  #update(update) {
    this.info = update.info ?? this.info;
    this.state = update;
    this.#updatedAt = performance.now();
    for (const event of update.events ?? []) {
      if (event.sequence <= this.lastEvent) continue;
      this.lastEvent = event.sequence;
      if (event.type === "moved") this.moves.push(event);
      if (event.type === "left") this.leavers.add(event.seat);
      if (event.type === "took_back") {
        this.moves.splice(-event.plies);
        this.#thinking = null;
      }
      this.#note(eventText(this.info, event), event.type === "said");
    }
  }

  #note(text, isSpeech) {
    if (text) this.talk = [...this.talk, { text, isSpeech }].slice(-MOST_LINES_OF_TALK);
  }
}
