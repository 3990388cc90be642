// A visitor's way through a review: the position on show, a variation, or a second try.

/** @import { RemoteTable } from "../net/remote_table.js" */

import { connection, RequestError } from "../net/connection.js";
import { CHANCE, ownSeat } from "../net/remote_table.js";
import { attempt } from "../ui/toasts.js";

const BEST_LINES = 3;
// A search cannot be called back, so none begins while someone is stepping quickly.
const MS_BEFORE_LINES = 250;

/** @typedef {{plies: number, line: string[], depth: number}} Place After `plies` of the game, then `depth` of `line`. */

/** It also stands in for a table, so that a `MoveInput` can enter moves for whoever is to move. */
export class Study {
  /** @type {Wire.ReviewedMove[]} */
  reviewed = [];
  /** @type {Wire.SeatSummary[] | undefined} */
  summary;
  /** Why the game cannot be reviewed. */
  failure = "";
  /** @type {Place} */
  place = { plies: 0, line: [], depth: 0 };
  /** The place of `position`, which lags until its board has come. */
  shown = this.place;
  /** @type {Wire.Exploration} */
  position = { type: "exploration", board: {} };
  /** Whether the next move is a second try, so that the best one must not be shown. */
  isRetrying = false;
  /** The verdict on the last try. @type {Wire.ReviewedMove | null} */
  answer = null;
  /** Whether the best lines are shown on the game's own positions too. */
  wantsLines = false;
  /** @type {Wire.Move | null} */
  pendingMove = null;
  isPlaying = true;
  /** @type {number | null} */
  #focus = null;
  #turn = 0;
  #isFetching = false;
  #isClosed = false;
  #linesTimer = 0;
  #onChange;

  /**
   * @param {RemoteTable} table
   * @param {() => void} onChange
   */
  constructor(table, onChange) {
    this.table = table;
    this.info = table.info;
    this.ownSeat = ownSeat(table.info);
    this.#onChange = onChange;
  }

  /** Chance's outcomes are chosen from the first seat's side. */
  get seat() {
    return Math.max(this.position.to_move ?? 0, 0);
  }

  get state() {
    return { ...this.table.state, turn: this.#turn, board: this.position.board, choices: this.position.choices };
  }

  get isMyTurn() {
    return Boolean(this.position.choices) && !this.pendingMove;
  }

  /** The indexes of the marked moves. */
  get mistakes() {
    return this.reviewed.flatMap(({ mark }, index) => (mark ? index : []));
  }

  /** The index of the marked move that is being looked at, from before it or after. */
  get mistake() {
    const { plies, line } = this.place;
    if (this.#focus !== null || line.length) return this.#focus;
    return this.reviewed[plies - 1]?.mark ? plies - 1 : null;
  }

  get shownMoves() {
    return [...this.table.moves.slice(0, this.shown.plies), ...(this.position.moves ?? [])];
  }

  get showsLines() {
    const hasPlayer = (this.position.to_move ?? CHANCE) !== CHANCE;
    return hasPlayer && !this.isRetrying && (this.wantsLines || this.shown.depth > 0);
  }

  /** Fetches the review part by part, as the server computes it. */
  async load() {
    try {
      while (!this.summary && !this.#isClosed) {
        const part = await connection.request("get_review", { table: this.table.id, after: this.reviewed.length });
        this.reviewed.push(...part.moves);
        this.summary = part.summary;
        this.#onChange();
      }
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      this.failure = error.message;
      this.#onChange();
    }
  }

  close() {
    this.#isClosed = true;
    clearTimeout(this.#linesTimer);
  }

  /** @param {number} plies */
  goTo(plies) {
    this.#focus = null;
    return this.#show({ plies: Math.max(0, Math.min(plies, this.table.moves.length)), line: [], depth: 0 });
  }

  /**
   * Goes along the variation, if there is one, and otherwise along the game.
   * @param {number} change
   */
  step(change) {
    const { plies, line, depth } = this.place;
    if (!line.length || depth + change < 0) return this.goTo(plies + depth + change);
    return this.#show({ plies, line, depth: Math.min(depth + change, line.length) });
  }

  /** Leaves a variation or a second try, for the position at which it began. */
  backToGame() {
    return this.#show({ plies: this.place.plies, line: [], depth: 0 });
  }

  /**
   * Goes to the position before the next marked move. A second try is at the visitor's own, if they made any.
   * @param {{retry?: boolean}} options
   */
  nextMistake({ retry = false } = {}) {
    const own = this.mistakes.filter((index) => retry && this.reviewed[index].seat === this.ownSeat);
    const marked = own.length ? own : this.mistakes;
    const first = this.#focus === null ? this.place.plies : this.#focus + 1;
    return marked.length && this.lookAt(marked.find((index) => index >= first) ?? marked[0], { retry });
  }

  /**
   * Goes to the position before a marked move, or into a line from there.
   * @param {number} index
   * @param {{line?: string[], depth?: number, retry?: boolean}} options
   */
  lookAt(index, { line = [], depth = 0, retry = false } = {}) {
    this.#focus = index;
    return this.#show({ plies: index, line, depth }, retry);
  }

  /**
   * Goes `depth` moves into a line that begins at the position on show.
   * @type {(moves: string[], depth: number) => Promise<void>}
   */
  follow(moves, depth) {
    const { plies, line, depth: before } = this.shown;
    return this.#show({ plies, line: [...line.slice(0, before), ...moves], depth: before + depth });
  }

  toggleLines() {
    this.wantsLines = !this.wantsLines;
    this.#findLines();
    this.#onChange();
  }

  /**
   * Makes any move on the board, or has a second try judged.
   * @param {string} move
   */
  async move(move) {
    this.pendingMove = { type: "move", table: this.table.id, turn: this.#turn, move };
    await attempt(() => (this.isRetrying ? this.#judge(move) : this.#play(move)));
    this.pendingMove = null;
    this.#turn++;
    this.#onChange();
  }

  /** @param {string} move */
  async #judge(move) {
    const { place } = this;
    const answer = (await connection.request("try_move", { table: this.table.id, plies: place.plies, move })).move;
    if (place !== this.place) return;
    // In poker the cards to come are unknown, so there is no line to follow.
    if (answer.cost !== undefined) this.isRetrying = Boolean(answer.mark);
    else if (!answer.mark) await this.follow([answer.move, ...(answer.reply?.moves ?? [])], 1);
    this.answer = answer;
  }

  /** @param {string} move */
  async #play(move) {
    const [before, { plies, line, depth }] = [this.place, this.shown];
    if (!line.length && move === this.table.moves[plies]?.move) return this.goTo(plies + 1);
    const place = { plies, line: [...line.slice(0, depth), move], depth: depth + 1 };
    const position = await this.#explore(place); // First, as the server may refuse the move.
    if (before !== this.place) return;
    [this.place, this.answer] = [place, null];
    this.#take(place, position);
  }

  /**
   * One request at a time, so that a held key does not queue up boards that nobody will see.
   * @param {Place} wanted
   */
  async #show(wanted, retry = false) {
    [this.place, this.isRetrying, this.answer] = [wanted, retry, null];
    if (this.#isFetching) return;
    this.#isFetching = true;
    try {
      while (this.shown !== this.place) {
        const { place } = this;
        this.#take(place, await this.#explore(place));
      }
    } finally {
      this.#isFetching = false;
    }
  }

  /** @type {(place: Place, position: Wire.Exploration) => void} */
  #take(place, position) {
    [this.shown, this.position] = [place, position];
    this.#turn++;
    this.#findLines();
    this.#onChange();
  }

  #findLines() {
    clearTimeout(this.#linesTimer);
    if (!this.showsLines || this.position.lines || this.#isClosed) return;
    const { shown, position } = this;
    const find = async () => {
      position.lines = []; // If the search is refused, it is not asked for again.
      position.lines = (await this.#explore(shown, BEST_LINES)).lines;
      this.#onChange();
    };
    this.#linesTimer = setTimeout(() => attempt(find), MS_BEFORE_LINES);
  }

  /** @type {(place: Place, lines?: number) => Promise<Wire.Exploration>} */
  #explore({ plies, line, depth }, lines = 0) {
    return connection.request("explore", { table: this.table.id, plies, moves: line.slice(0, depth), lines });
  }
}
