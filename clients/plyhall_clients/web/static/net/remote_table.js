// The page's copy of one table, as a seat or a spectator sees it. It holds no rules.

/** @import { ConnectionEvent } from "./connection.js" */

import { eventText } from "../ui/formatting.js";
import { reading, startingTime } from "./clocks.js";
import { connection, RequestError } from "./connection.js";

export const CHANCE = -1;
const MAX_CHAT_LINES = 100;

/**
 * The latest request for each table. A connection has one subscription to a table, so only the copy
 * that was asked for last may end it.
 * @type {Map<string, object>}
 */
const latestRequests = new Map();

/** @typedef {ConnectionEvent | {type: "lost"}} TableEvent */

export class RemoteTable {
  /** @type {Wire.Moved[]} */
  moves = [];
  /** @type {{text: string, isChat: boolean, offer?: string}[]} */
  chat = [];
  /** The seats that have forfeited while the others play on. @type {Set<number>} */
  leavers = new Set();
  /** The move that has been sent and not yet answered. @type {Wire.Move | null} */
  pendingMove = null;
  /** Why updates have stopped, such as the seat's being opened elsewhere. @type {RequestError | null} */
  failure = null;
  /** Called after each event, whose new moves are in `moves` by then. @type {(event: TableEvent) => void} */
  onEvent = () => {};
  /** @type {Wire.SearchInfo | null} */
  #thinking = null;
  #lastEvent = 0;
  #updatedAt = 0;
  #movedAt = performance.now();
  #isCatchingUp = false;
  #isClosed = false;
  #stopListening = connection.listen((event) => this.#handle(event));
  #request;

  /**
   * @template {"create" | "seek" | "join" | "watch" | "rematch"} Type
   * @param {Type} type
   * @param {Omit<Wire.Requests[Type], "type"> & {table?: string}} fields
   */
  static async open(type, fields) {
    const request = { ...fields, view: true };
    if (fields.table && type !== "rematch") latestRequests.set(fields.table, request);
    const first = await connection.request(type, request);
    if (first.table !== fields.table) latestRequests.set(first.table, request);
    return new RemoteTable(first, request);
  }

  /**
   * @param {Wire.Update} first
   * @param {object} request What it answers.
   */
  constructor(first, request) {
    this.#request = request;
    this.id = first.table;
    this.seat = first.seat;
    this.info = /** @type {Wire.TableInfo} */ (first.info);
    this.state = first;
    this.#apply(first);
  }

  get isOver() {
    return this.state.status === "over";
  }

  get isPlaying() {
    return this.seat !== undefined && this.state.status === "playing" && !this.leavers.has(this.seat) && !this.failure;
  }

  /** Whether one person plays alone against the server. */
  get isSolo() {
    return !this.info.match && this.info.seats.filter(({ kind }) => kind === "user").length === 1;
  }

  get isMyTurn() {
    return Boolean(this.state.legal) && !this.pendingMove && !this.failure;
  }

  /** The seats that owe a move. */
  get movers() {
    const { waiting_for: waiting, to_move: mover } = this.state;
    return waiting ?? (mover === undefined ? [] : [mover]);
  }

  get msSinceMove() {
    return performance.now() - this.#movedAt;
  }

  /**
   * Sends a move, and sends it again after an outage until it is answered.
   * @param {string} move
   */
  move(move) {
    this.pendingMove = { type: "move", table: this.id, turn: this.state.turn, move, seat: this.seat };
    if (!this.#isCatchingUp) connection.send(this.pendingMove);
  }

  /** The fields that name this table and seat in a request. */
  get address() {
    return { table: this.id, seat: this.seat };
  }

  /** Stops following the table. A player keeps the seat. */
  close() {
    this.#isClosed = true;
    this.#stopListening();
    if ((latestRequests.get(this.id) ?? this.#request) !== this.#request) return;
    latestRequests.delete(this.id);
    if (!this.isOver && !this.failure) connection.send({ type: "leave", id: "leave", ...this.address });
  }

  /** Subscribes again, fetches what was missed, and takes the seat back from any other connection. */
  async catchUp() {
    this.#isCatchingUp = true;
    try {
      const query = { ...this.address, after: this.#lastEvent, view: true };
      const update = await connection.request(this.seat === undefined ? "watch" : "join", query);
      this.failure = null;
      this.#isCatchingUp = false;
      if (this.#isClosed) return this.close();
      this.#handle(update);
      if (this.pendingMove) connection.send(this.pendingMove);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      this.#isCatchingUp = false;
      this.#fail(error);
    }
  }

  /**
   * Each seat's time control and its clock's face after so many moves: at this moment, if that is all of them.
   * @param {number} plies
   */
  clocks(plies) {
    const { clocks, ticking } = this.state;
    const isPast = plies < this.moves.length;
    const sinceUpdate = ticking && !this.failure ? (performance.now() - this.#updatedAt) / 1000 : 0;
    return clocks?.map((sent, seat) => {
      const control = this.info.seats[seat].clock ?? this.info.clock ?? {};
      const last = this.moves.findLast((move, ply) => ply < plies && move.seat === seat);
      const began = control.per_move || (last?.clock ?? startingTime(control));
      const left = isPast ? began : Math.max(0, this.movers.includes(seat) ? sent - sinceUpdate : sent);
      const elapsed = isPast ? 0 : (this.state.elapsed?.[seat] ?? 0) + sent - left;
      return { control, shown: reading(control, left, last?.period_moves, elapsed) };
    });
  }

  /**
   * The AI's latest evaluation after so many moves.
   * @param {number} plies
   * @returns {{seat: number, evaluation: Wire.Evaluation, line?: string[]} | null}
   */
  searchInfo(plies) {
    const last = this.moves.slice(0, plies).findLast((move) => move.evaluation);
    const evaluated = last?.evaluation ? { seat: last.seat, evaluation: last.evaluation } : null;
    const thinking = plies === this.moves.length ? this.#thinking : null;
    if (!thinking || (last && last.turn > thinking.turn)) return evaluated;
    if (!evaluated || last?.turn !== thinking.turn) return thinking;
    return thinking.line[0] === last.label ? { ...evaluated, line: thinking.line } : evaluated;
  }

  /** @param {ConnectionEvent} event */
  #handle(event) {
    if (event.type === "welcome") {
      if (!this.isOver && !this.failure && !this.#isCatchingUp) this.catchUp();
    } else if (!("table" in event) || event.table !== this.id) {
      return;
    } else if (event.type === "update") {
      if (event.seat !== this.seat || this.#isCatchingUp) return;
      this.#apply(event);
    } else if (event.type === "chat") {
      this.#note(`${event.name}: ${event.text}`, true);
    } else if (event.type === "thinking" && event.turn === this.state.turn) {
      this.#thinking = event;
    } else if (event.type === "error") {
      if (event.code === "displaced") return this.#fail(new RequestError(event));
      if (event.turn !== this.pendingMove?.turn) return;
      this.pendingMove = null;
    }
    this.onEvent(event);
  }

  /** @param {Wire.Update} update */
  #apply(update) {
    if (update.turn !== this.state.turn) this.#movedAt = performance.now();
    this.info = update.info ?? this.info;
    // The answer to a move that came too late has no board.
    this.state = { ...update, board: update.board ?? this.state.board };
    this.#updatedAt = performance.now();
    if (this.pendingMove?.turn !== update.turn || this.isOver || update.submitted) this.pendingMove = null;
    for (const event of update.events ?? []) {
      if (event.sequence <= this.#lastEvent) continue;
      this.#lastEvent = event.sequence;
      if (event.type === "moved") this.moves.push(event);
      // A player's notices wait for their own move, as the opponent's may come at once.
      if (event.type === "moved" && [undefined, event.seat].includes(this.seat)) this.#removeNotices();
      if (event.type === "left") this.leavers.add(event.seat);
      if (event.type === "took_back") {
        this.moves.splice(-event.plies);
        this.#thinking = null;
      }
      const stays = event.type === "said" || event.type === "moved"; // Only a fallback move has a line.
      this.#note(eventText(this.info, event), stays, event.type === "offered" ? event.kind : undefined);
    }
    this.chat = this.chat.filter(({ offer }) => !offer || update.offers?.some(({ kind }) => kind === offer));
    if (this.isOver) this.#removeNotices();
  }

  /** Keeps the chat, and the notices of offers, which last as long as the offers do. */
  #removeNotices() {
    this.chat = this.chat.filter(({ isChat, offer }) => isChat || offer);
  }

  /** @param {RequestError} error */
  #fail(error) {
    this.failure = error;
    this.pendingMove = null;
    this.onEvent({ type: "lost" });
  }

  /** @type {(text: string | undefined, isChat: boolean, offer?: string) => void} */
  #note(text, isChat, offer) {
    if (text) this.chat = [...this.chat, { text, isChat, offer }].slice(-MAX_CHAT_LINES);
  }
}

/**
 * The cells to highlight after these moves. A roll of the dice leaves the last move marked.
 * @param {Wire.Moved[]} moves
 */
export function lastMovedCells(moves) {
  const last = moves.findLast(({ seat, cells }) => seat !== CHANCE || cells);
  return last ? (last.cells ?? [last.move]) : []; // A move that names no cells may be written as one.
}

/**
 * The seat that the visitor has taken, or that is kept for them, or -1.
 * @param {Wire.TableInfo} info
 */
export function ownSeat({ seats }) {
  const own = connection.welcome?.name?.toLowerCase();
  return seats.findIndex(({ kind, name }) => own && kind === "user" && name?.toLowerCase() === own);
}
