// Turns a player's taps, drags and typing into moves: selection, confirmation and premoves.

/** @import { Marks } from "../board/picture.js" */
/** @import { RemoteTable } from "../net/remote_table.js" */

import { settings } from "../app/settings.js";
import { MoveEntry, StackEntry } from "../board/move_entry.js";
import { commonestPiece } from "../board/pieces.js";
import { playSound } from "./sounds.js";

/**
 * @typedef {Pick<RemoteTable, "state" | "info" | "seat" | "isPlaying" | "isMyTurn" | "pendingMove" | "move">} Playable
 *   Where moves are made: a table, or a review's board.
 */

/** The listener of a `BoardView` at which the visitor plays. */
export class MoveInput {
  /** The move being entered or sent. It is `null` while the others think. @type {MoveEntry | null} */
  entry = null;
  /** The AI's suggestion for this turn. @type {Wire.LegalMove | undefined} */
  hint;
  /** The cells chosen ahead of the player's turn. @type {Wire.Cell[]} */
  #premove = [];
  /** Whether this game's moves name one cell, and not a piece and its target, as far as is known. */
  #placesPieces = false;
  #turn = 0;
  #table;
  #redraw;

  /**
   * @param {Playable} table
   * @param {() => void} redraw
   */
  constructor(table, redraw) {
    this.#table = table;
    this.#redraw = redraw;
    this.follow();
  }

  /** Takes up the table's latest state, and plays a premove whose turn has come. */
  follow() {
    const { state, info, seat, isPlaying, isMyTurn, pendingMove } = this.#table;
    if (!isPlaying) this.#premove = [];
    if (pendingMove || (isMyTurn && this.entry && this.#turn === state.turn)) return;
    this.entry = null;
    this.hint = undefined;
    if (!isMyTurn || seat === undefined) return;
    const { cells = [], surface } = state.board ?? {};
    const Entry = surface === "points" ? StackEntry : MoveEntry;
    this.entry = new Entry(state.choices ?? [], cells, commonestPiece(cells, info.seats, seat));
    this.#turn = state.turn;
    this.#placesPieces = this.entry.choices.every(({ steps }) => steps.length === 1);
    const premove = this.#premove.splice(0);
    // A second step that fails may select another piece, so the steps are checked afterwards.
    for (const { step } of premove) this.entry.pick(step);
    if (this.entry.steps[0] !== premove[0]?.step) this.entry.deselect();
    else if (premove.length) this.#advance(false);
  }

  /** Forgets the move being entered and any premove, after a refusal or a takeback. */
  restart() {
    this.entry = null;
    this.#premove = [];
  }

  /** The move that has been entered, and waits for the player to confirm it. */
  get unconfirmed() {
    return this.#table.isMyTurn && this.entry?.steps.length ? this.entry.finished : null;
  }

  get hasPremove() {
    return this.#premove.length === (this.#placesPieces ? 1 : 2);
  }

  /**
   * The names of the cells that enter these steps.
   * @param {(string | undefined)[]} steps
   */
  cellsFor(steps) {
    const { entry } = this;
    return steps.flatMap((step) => (step && entry?.onBoard.has(step) ? entry.cellFor(step).name : []));
  }

  /** @returns {Marks} */
  get marks() {
    const { entry } = this;
    const premove = this.#premove.map(({ name }) => name);
    if (!entry) return { premove };
    if (this.#table.pendingMove)
      return { premove, moved: entry instanceof StackEntry ? [] : this.cellsFor(entry.steps) };
    return {
      selected: this.cellsFor([entry.selected]),
      target: [...entry.targets.keys()].map((step) => entry.landingFor(step).name),
      hint: entry.steps.length ? [] : this.cellsFor(this.hint?.steps ?? []),
    };
  }

  /** @type {(cell: Wire.Cell, isImprecise: boolean) => void} */
  tap(cell, isImprecise) {
    const { entry, unconfirmed } = this;
    if (!this.#table.isMyTurn || !entry) {
      this.#pickPremove(cell);
    } else if (unconfirmed && entry.selected === cell.step) {
      this.play(unconfirmed);
    } else {
      entry.pick(cell.step);
      this.#advance(isImprecise && this.#table.state.board?.surface === "lines");
    }
    this.#redraw();
  }

  /** @param {Wire.Cell} cell */
  lift(cell) {
    const { entry } = this;
    if (this.#placesPieces || !cell.step) return null;
    this.#redraw();
    if (!this.#table.isMyTurn || !entry) {
      if (!this.#canPremove || cell.piece?.seat !== this.#table.seat) return null;
      this.#premove = [cell];
      return cell.name;
    }
    if (entry.selected !== cell.step) {
      entry.deselect();
      entry.pick(cell.step);
    }
    return entry.selected ? entry.cellFor(entry.selected).name : null;
  }

  /** @param {Wire.Cell | undefined} cell */
  drop(cell) {
    const entry = this.#table.isMyTurn ? this.entry : null;
    const origin = entry ? entry.selected : this.#premove[0]?.step;
    if (cell?.step === origin)
      this.#redraw(); // The piece stays selected, as after a tap.
    else if (cell && (!entry || entry.targets.has(cell.step))) this.tap(cell, false);
    else this.cancel();
  }

  cancel() {
    this.#premove = [];
    if (this.#table.isMyTurn) this.entry?.deselect();
    this.#redraw();
  }

  /** Takes back the last part of the move being entered. */
  undo() {
    this.#premove = [];
    if (this.#table.isMyTurn) this.entry?.undo();
    this.#redraw();
  }

  /**
   * Sends a move, and shows it at once.
   * @param {Wire.LegalMove} choice
   */
  play(choice) {
    if (!this.#table.isMyTurn || !this.entry) return;
    if (this.entry.finished !== choice || !this.entry.steps.length) this.entry.steps = [...choice.steps];
    this.#send(choice.move);
  }

  /**
   * Text that is not among the legal moves goes to the server, which knows the game's other spellings.
   * @param {string} text
   */
  type(text) {
    const choice = this.entry?.named(text);
    if (choice) this.play(choice);
    else this.#send(text);
  }

  /** @param {string} move */
  #send(move) {
    this.#table.move(move);
    playSound("move");
    this.#redraw();
  }

  /**
   * Sends the move if it is complete, unless it should be confirmed first.
   * @param {boolean} mayBeSlip
   */
  #advance(mayBeSlip) {
    const move = this.unconfirmed;
    const isWorthChecking = mayBeSlip || this.entry instanceof StackEntry;
    if (move && (settings.confirm === "never" || (settings.confirm === "auto" && !isWorthChecking))) this.play(move);
  }

  /** Where dice are rolled or stones are placed, a move made in advance would be a guess or a slip. */
  get #canPremove() {
    const { surface = "squares" } = this.#table.state.board ?? {};
    return settings.premoves === "on" && ["squares", "holes"].includes(surface);
  }

  /** @param {Wire.Cell} cell */
  #pickPremove(cell) {
    if (!this.#canPremove) return;
    const [first] = this.#premove;
    if (!cell.step || cell.step === first?.step) this.#premove = [];
    else if (this.#placesPieces) this.#premove = [cell];
    else if (this.#premove.length === 1) this.#premove.push(cell);
    else this.#premove = cell.piece?.seat === this.#table.seat ? [cell] : [];
  }
}
