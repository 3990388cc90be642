// #/review/ID and #/review/ID/PLIES: a finished game's review, on a board where any move can be made.

/** @import { Marks } from "../board/picture.js" */
/** @import { PokerReview } from "../poker/review_view.js" */
/** @import { Child } from "../ui/dom.js" */

import { countIn, Page } from "../app/page.js";
import { replaceAddress } from "../app/router.js";
import { BoardView } from "../board/board_view.js";
import { hasPicture } from "../board/picture.js";
import { MoveInput } from "../game/move_input.js";
import { moveRows, notesOf, onMoveClicked, STEP_KEYS, stepButtons } from "../game/panels.js";
import { moveButtons, moveMenu, typedMove } from "../game/prompt.js";
import { RequestError } from "../net/connection.js";
import { lastMovedCells, RemoteTable } from "../net/remote_table.js";
import { create, html, render } from "../ui/dom.js";
import { playersText, termsText } from "../ui/formatting.js";
import { attempt } from "../ui/toasts.js";
import { iconButton, linkTo } from "../ui/widgets.js";
import { chanceGraph } from "./chance_graph.js";
import { actions, choices, lines, playerRow, progress, verdict } from "./panels.js";
import { Study } from "./study.js";
import { SYMBOLS } from "./wording.js";

export default class ReviewPage extends Page {
  /** @type {{study: Study, input: MoveInput} | null} */
  #parts = null;
  /** It takes the board's place at a poker table. @type {PokerReview | null} */
  #poker = null;
  #table = create(html("section", { class: "table review" }));
  #moves = create(html("ol", { class: "moves", "aria-label": "Moves", tabindex: 0 }));
  #board = new BoardView();
  #flipped = false;
  #scrolledTo = -1;
  #link = location.hash;

  async load() {
    if (this.#parts) return;
    const table = await RemoteTable.open("watch", { table: this.parts[0] ?? "" });
    table.close();
    if (!table.isOver) throw new RequestError({ code: "not_allowed", message: "a game is reviewed once it is over" });
    const study = new Study(table, () => this.#onChange());
    await study.goTo(countIn(this.parts[1]) ?? 0);
    if (table.state.board?.poker) this.#poker = await (await import("../poker/review_view.js")).PokerReview.open(study);
    if (this.isClosed) return;
    this.#parts = { study, input: new MoveInput(study, () => this.redraw()) };
    this.#flipped = study.ownSeat === 1;
    this.#moves.onclick = onMoveClicked((plies) => attempt(() => study.goTo(plies)));
    study.load();
  }

  title() {
    return this.#parts ? `Review: ${playersText(this.#parts.study.info)}` : "";
  }

  close() {
    super.close();
    this.#parts?.study.close();
  }

  /** @param {KeyboardEvent} event */
  press({ key, target }) {
    if (!this.#parts) return false;
    if (this.#poker) return this.#poker.press(key);
    const [{ study, input }, change] = [this.#parts, STEP_KEYS[key]];
    if (change) attempt(() => study.step(change));
    else if (key === "m") attempt(() => study.nextMistake());
    else if (key === "f") this.#flip();
    else if (key === "Escape" && !input.entry?.steps.length) attempt(() => study.backToGame());
    else if (key === "Escape" || key === "Backspace") input.undo();
    else if (key === "Enter" && target === document.body && input.unconfirmed) input.play(input.unconfirmed);
    else return false;
    return true;
  }

  view() {
    if (!this.#parts) return null;
    if (this.#poker) return this.#poker.view();
    const { study, input } = this.#parts;
    render(this.#table, this.#stage(study, input), this.#side(study, input));
    const marks = study.reviewed.map(({ mark }) => mark && html("b", { class: mark }, SYMBOLS[mark]));
    render(this.#moves, moveRows(study.table, study.shown.plies, { page: "review", marks }));
    if (this.#scrolledTo !== study.shown.plies && this.#moves.isConnected) {
      this.#scrolledTo = study.shown.plies;
      const current = /** @type {HTMLElement | null} */ (this.#moves.querySelector("[aria-current]"));
      this.#moves.scrollTop = (current?.offsetTop ?? 0) - this.#moves.clientHeight / 2;
    }
    return this.#table;
  }

  /** The address always names the game's position on show, so that it can be shared. */
  #onChange() {
    if (!this.#parts) return;
    const link = linkTo("review", this.parts[0], this.#parts.study.shown.plies);
    if (link !== this.#link && location.hash === this.#link) replaceAddress(link);
    this.#link = link;
    this.#parts.input.follow();
    this.redraw();
  }

  #flip() {
    this.#flipped = !this.#flipped;
    this.redraw();
  }

  /** @type {(study: Study) => number} */
  #nearSeat({ info, ownSeat }) {
    return info.seats.length === 2 ? Number(this.#flipped) : Math.max(ownSeat, 0);
  }

  /** @type {(study: Study, input: MoveInput) => Child} */
  #stage(study, input) {
    const [{ board }, { seats }, near] = [study.position, study.info, this.#nearSeat(study)];
    if (hasPicture(board)) {
      this.#board.show({
        board: input.entry ? { ...board, cells: input.entry.cells } : board,
        seats,
        flipped: this.#flipped,
        marks: boardMarks(study, input),
        listener: study.isMyTurn ? input : null,
      });
      this.#table.style.setProperty("--aspect", `${this.#board.aspect}`);
    }
    /** @param {number[]} shown */
    const players = (shown) =>
      html(
        "ul",
        { class: "seats" },
        shown.map((seat) => playerRow(study, seat)),
      );
    return html(
      "div",
      { class: "stage" },
      players([...seats.keys()].filter((seat) => seat !== near)),
      html(
        "div",
        { class: "board-area" },
        hasPicture(board) ? this.#board.element : html("div", { class: "no-board card" }, notesOf(board)),
        moveMenu(study, input),
      ),
      players([near]),
    );
  }

  /** @type {(study: Study, input: MoveInput) => Child} */
  #side(study, input) {
    const { board } = study.position;
    return html(
      "div",
      { class: "side" },
      html(
        "div",
        { class: "prompt card" },
        html("h1", {}, "Review: ", html("a", { href: linkTo("table", study.table.id) }, termsText(study.info))),
        html("p", { class: "status", role: "status", key: "status" }, verdict(study)),
        lines(study),
        choices(study),
        hasPicture(board) && notesOf(board),
        actions(study),
      ),
      html(
        "div",
        { class: "record card" },
        chanceGraph(study, this.#nearSeat(study)),
        progress(study),
        this.#moves,
        moveButtons(study, input),
        typedMove(study, input),
      ),
      html(
        "div",
        { class: "controls card" },
        iconButton("flip", "Turn the board round", () => this.#flip(), { disabled: !board.flips }),
        stepButtons((change) => study.step(change)),
      ),
    );
  }
}

/**
 * Before a mistake, the board shows the move that was played and, except in a second try, the better one.
 * @type {(study: Study, input: MoveInput) => Marks}
 */
function boardMarks(study, input) {
  const [{ entry }, { plies, depth }] = [input, study.shown];
  const marks = {
    moved: study.position.board.surface === "cards" ? [] : lastMovedCells(study.shownMoves),
    ...input.marks,
  };
  if (!entry || entry.steps.length || depth || study.mistake !== plies) return marks;
  /** @param {string | undefined} text */
  const cellsOf = (text) => input.cellsFor(entry.choices.find(({ move }) => move === text)?.steps ?? []);
  const { move, best } = study.reviewed[plies];
  return { ...marks, moved: [], mistake: cellsOf(move), hint: study.isRetrying ? [] : cellsOf(best?.moves[0]) };
}
