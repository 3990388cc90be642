// A spectator's copy of one table. It holds no rules.

import { eventText } from "./formatting.js";

export const CHANCE = -1;
const MAX_CHAT_LINES = 100;

export class RemoteTable {
  moves = [];
  chat = [];
  leavers = new Set();
  lastEvent = 0;
  #thinking = null;
  #updatedAt = 0;

  constructor(update) {
    this.id = update.table;
    this.handleMessage(update);
  }

  get isOver() {
    return this.state.status === "over";
  }

  get msSinceUpdate() {
    return performance.now() - this.#updatedAt;
  }

  handleMessage(message) {
    if (message.type === "update") this.#update(message);
    if (message.type === "chat") this.#note(`${message.name}: ${message.text}`, true);
    if (message.type === "thinking" && message.turn === this.state.turn) this.#thinking = message;
  }

  // Each seat's remaining seconds at this moment.
  clocks(isConnected) {
    const { clocks, ticking, to_move: mover } = this.state;
    const elapsed = ticking && isConnected ? this.msSinceUpdate / 1000 : 0;
    return clocks?.map((left, seat) => Math.max(0, seat === mover ? left - elapsed : left));
  }

  // The cells to highlight after so many moves. A roll of the dice leaves the last move marked.
  movedCells(plies) {
    const last = this.moves.slice(0, plies).findLast(({ seat, cells }) => seat !== CHANCE || cells);
    return last?.cells ?? [last?.move]; // A move that names no cells may be written as one.
  }

  // The latest search info after so many moves: a `seat`, its `evaluation` and perhaps a `line`.
  searchInfo(plies) {
    const evaluated = this.moves.slice(0, plies).findLast((move) => move.evaluation);
    const thinking = plies === this.moves.length ? this.#thinking : null;
    if (!thinking || (evaluated && evaluated.turn > thinking.turn)) return evaluated;
    if (evaluated?.turn !== thinking.turn) return thinking;
    return thinking.line[0] === evaluated.label ? { ...evaluated, line: thinking.line } : evaluated;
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

  #note(text, isChat) {
    if (text) this.chat = [...this.chat, { text, isChat }].slice(-MAX_CHAT_LINES);
  }
}
