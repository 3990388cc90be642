// Shows one table, live or finished, to a player or a spectator.

/** @import { RemoteTable, TableEvent } from "../net/remote_table.js" */
/** @import { Child } from "../ui/dom.js" */

import { changeSettings, settings } from "../app/settings.js";
import { BoardView } from "../board/board_view.js";
import { hasPicture } from "../board/picture.js";
import { lastMovedCells } from "../net/remote_table.js";
import { create, html, render } from "../ui/dom.js";
import { playersText, sentence, termsText } from "../ui/formatting.js";
import { shareBox } from "../ui/share.js";
import { attempt, toast } from "../ui/toasts.js";
import { iconButton, linkTo } from "../ui/widgets.js";
import { actionBar, nextSteps } from "./actions.js";
import { History } from "./history.js";
import { MoveInput } from "./move_input.js";
import { chatPanel, evaluationPanel, moveRows, notesOf, onMoveClicked, STEP_KEYS, stepButtons } from "./panels.js";
import { moveButtons, moveMenu, questions, statusText, typedMove } from "./prompt.js";
import { isLow, seatRows } from "./seats.js";
import { playSound } from "./sounds.js";

const TICK_MS = 100;
const SHOWDOWN_MS = 2000;

export class TableView {
  element = create(html("section", { class: "table" }));
  /** Shown beside the board, above the moves: a match's standings, say. @type {Child} */
  extra = null;
  #board = new BoardView();
  #farSeats = create(html("ul", { class: "seats" }));
  #nearSeat = create(html("ul", { class: "seats" }));
  #moves = create(html("ol", { class: "moves", "aria-label": "Moves", tabindex: 0 }));
  /** A board that stays for a moment although the game has gone on. @type {Wire.Board | null} */
  #showdown = null;
  /** @type {Child} */
  #invitation = null;
  #isDrawDue = false;
  #wasLow = false;
  #movesDrawn = "";
  #timer = setInterval(() => this.table.state.ticking && this.#tick(), TICK_MS);
  #input;
  #flipped;
  #previous;
  #onChange;

  /**
   * @param {RemoteTable} table
   * @param {() => void} onChange Called when the title or the position on show may have changed.
   */
  constructor(table, onChange) {
    this.table = table;
    this.history = new History(table, () => this.redraw());
    this.#input = new MoveInput(table, () => this.redraw());
    this.#flipped = table.seat === 1;
    this.#previous = table.state;
    this.#onChange = onChange;
    table.onEvent = (event) => this.handleEvent(event);
    this.#moves.onclick = onMoveClicked((plies) => this.history.goTo(plies));
    if (table.seat !== undefined && table.info.seats.some(({ name }) => !name)) attempt(() => this.#invite());
    this.redraw();
  }

  get title() {
    const { info, isMyTurn } = this.table;
    return isMyTurn ? `Your move: ${playersText(info)}` : playersText(info);
  }

  close() {
    clearInterval(this.#timer);
    this.#onChange = () => {};
    this.table.close();
  }

  /** @param {KeyboardEvent} event */
  press({ key, target }) {
    const { unconfirmed } = this.#input;
    const field = this.element.querySelector(".typed-move input");
    if (STEP_KEYS[key]) this.history.step(STEP_KEYS[key]);
    else if (key === "f") this.#flip();
    else if (key === "Escape" || key === "Backspace") this.#input.undo();
    else if (key === "Enter" && target === document.body && unconfirmed) this.#input.play(unconfirmed);
    else if (key === "/" && field instanceof HTMLElement) field.focus();
    else return false;
    return true;
  }

  /** Draws at most once a frame, since bots can move far more often. */
  redraw() {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    requestAnimationFrame(() => {
      this.#isDrawDue = false;
      this.draw();
      this.#onChange();
    });
  }

  draw() {
    const isPresent = !this.history.past && !this.#showdown;
    const board = this.history.past?.board ?? this.#showdown ?? this.table.state.board ?? {};
    const buttons = isPresent && moveButtons(this.table, this.#input);
    this.element.classList.toggle("by-buttons", isByButtons(board));
    if (hasPicture(board)) this.#drawBoard(board, isPresent);
    this.#drawSeats();
    render(this.element, this.#stage(board, buttons), this.#side(board, buttons));
    this.#drawMoves();
  }

  /** @param {TableEvent} event */
  handleEvent(event) {
    if (event.type === "error") {
      toast(sentence(event.message));
      this.#input.restart();
    }
    if (event.type === "update") this.#onUpdate(event);
    this.#input.follow();
    if (document.hidden) this.#onChange(); // A hidden tab gets no frames, but its title is on show.
    this.redraw();
  }

  /** @param {Wire.Update} update */
  #onUpdate(update) {
    const [before, { events = [], seat, board, status }] = [this.#previous, update];
    this.#previous = this.table.state;
    const isTakeback = events.some(({ type }) => type === "took_back");
    if (isTakeback) this.#input.restart();
    if (isTakeback || (update.legal && !before.legal)) this.history.goTo(Infinity);
    if (board && turnsCardUp(before.board, board)) this.#lingerOn(board);
    if (seat === undefined) return;
    if (status !== before.status) playSound(status === "over" ? "end" : "notice");
    else if (events.some((event) => event.type === "offered" && event.seat !== seat)) playSound("notice");
    else if (events.some((event) => event.type === "moved" && event.seat !== seat)) {
      playSound(pieceCount(board) < pieceCount(before.board) ? "capture" : "move");
    }
  }

  /**
   * The next hand is dealt at once, so a showdown would never be seen.
   * @param {Wire.Board} board
   */
  #lingerOn(board) {
    this.#showdown = board;
    setTimeout(() => {
      if (this.#showdown === board) this.#showdown = null;
      this.redraw();
    }, SHOWDOWN_MS);
  }

  async #invite() {
    const { id, info } = this.table;
    const heading = html("h2", {}, info.private ? "Invite a friend" : "Looking for an opponent");
    const card = html(
      "div",
      { class: "card stack" },
      heading,
      await shareBox(linkTo("table", id), "Link to this game"),
    );
    this.#invitation = html("div", { class: "over-board inviting", key: "invitation" }, card);
    this.redraw();
  }

  #flip() {
    this.#flipped = !this.#flipped;
    this.redraw();
  }

  get #plies() {
    return this.history.past?.plies ?? this.table.moves.length;
  }

  #tick() {
    const { seat, moves, isMyTurn } = this.table;
    const clock = this.table.clocks(moves.length)?.[seat ?? -1];
    const isLowNow = clock !== undefined && isLow(clock);
    if (isLowNow && !this.#wasLow && isMyTurn) playSound("lowTime");
    this.#wasLow = isLowNow;
    this.drawClocks();
  }

  drawClocks() {
    this.#drawSeats();
  }

  get input() {
    return this.#input;
  }

  /** The link for a friend, while a seat is open. */
  get invitation() {
    return this.#invitation;
  }

  heading() {
    const { info } = this.table;
    const href = info.tournament ? linkTo("tournament", info.tournament) : info.match && linkTo("match", info.match);
    return html("h1", {}, href ? html("a", { href }, termsText(info)) : termsText(info));
  }

  soundButton() {
    const isSilent = settings.sound === "off";
    return iconButton(isSilent ? "mute" : "sound", isSilent ? "Turn the sound on" : "Turn the sound off", () => {
      changeSettings({ sound: isSilent ? "on" : "off" });
      this.redraw();
    });
  }

  /** @type {(board: Wire.Board, buttons: Child) => Child} */
  #stage(board, buttons) {
    return html(
      "div",
      { class: "stage" },
      this.#farSeats,
      html(
        "div",
        { class: "board-area" },
        hasPicture(board) ? this.#board.element : html("div", { class: "no-board card" }, notesOf(board)),
        !this.history.past && moveMenu(this.table, this.#input),
        this.table.state.status === "waiting" && this.#invitation,
      ),
      this.#nearSeat,
      isByButtons(board) && html("div", { class: "under-board", key: "under" }, buttons),
    );
  }

  /** @type {(board: Wire.Board, buttons: Child) => Child} */
  #side(board, buttons) {
    const [{ table }, input, plies] = [this, this.#input, this.#plies];
    return html(
      "div",
      { class: "side" },
      html(
        "div",
        { class: "prompt card", key: "prompt" },
        this.heading(),
        html("p", { class: "status", role: "status", key: "status" }, statusText(table, input, plies)),
        !isByButtons(board) && buttons,
        questions(table),
        nextSteps(table),
        hasPicture(board) && notesOf(board),
        actionBar(table, input, () => this.redraw()),
      ),
      this.extra,
      html(
        "div",
        { class: "record card", key: "record" },
        evaluationPanel(table, plies),
        this.#moves,
        typedMove(table, input),
      ),
      chatPanel(table),
      this.#controls(board),
    );
  }

  /** The visitor's own seat is below the board, and with two seats they follow it round. */
  #drawSeats() {
    const { info, seat } = this.table;
    const near = info.seats.length === 2 ? Number(this.#flipped) : (seat ?? 0);
    const far = [...info.seats.keys()].filter((other) => other !== near);
    render(this.#farSeats, seatRows(this.table, far, this.#plies));
    render(this.#nearSeat, seatRows(this.table, [near], this.#plies));
  }

  /** @type {(board: Wire.Board, isPresent: boolean) => void} */
  #drawBoard(board, isPresent) {
    const [{ table }, input] = [this, this.#input];
    const isActive = isPresent && table.isPlaying && !table.state.adjourned && board.cells?.some(({ step }) => step);
    this.#board.show({
      board: isActive && input.entry ? { ...board, cells: input.entry.cells } : board,
      seats: table.info.seats,
      flipped: this.#flipped,
      marks: {
        moved: board.surface === "cards" ? [] : lastMovedCells(table.moves.slice(0, this.#plies)),
        ...(isActive && input.marks),
      },
      listener: isActive ? input : null,
    });
    this.element.style.setProperty("--aspect", `${this.#board.aspect}`);
  }

  /** The list is long, so it is drawn only when it changes. */
  #drawMoves() {
    const [list, plies] = [this.#moves, this.#plies];
    const contents = `${this.table.state.turn} ${plies} ${list.isConnected}`;
    if (contents === this.#movesDrawn) return;
    this.#movesDrawn = contents;
    render(list, moveRows(this.table, plies));
    const current = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current]"));
    list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 2;
  }

  /** @param {Wire.Board} board */
  #controls(board) {
    return html(
      "div",
      { class: "controls card", key: "controls" },
      iconButton("flip", "Turn the board round", () => this.#flip(), { disabled: !board.flips }),
      stepButtons((change) => this.history.step(change)),
      this.soundButton(),
    );
  }
}

/**
 * Where play is by buttons alone, they go under the board, as the eye is there.
 * @param {Wire.Board} board
 */
const isByButtons = (board) => board.surface === "cards" || !hasPicture(board);

/** @param {Wire.Board | undefined} board */
const pieceCount = (board) => board?.cells?.filter(({ piece }) => piece).length ?? 0;

/** @type {(before: Wire.Board | undefined, after: Wire.Board) => boolean} */
function turnsCardUp(before, { surface, cells = [] }) {
  const faceDown = before?.cells?.filter(({ dark }) => dark).map(({ name }) => name) ?? [];
  return surface === "cards" && cells.some(({ name, dark }) => !dark && faceDown.includes(name));
}
