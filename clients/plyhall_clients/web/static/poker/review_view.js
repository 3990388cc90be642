// A poker game's review: what each decision cost, beside the options that were open.

/** @import { Study } from "../review/study.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Step } from "./stepping.js" */

import { downloadRecord } from "../game/actions.js";
import { gameGraph, pointsOf } from "../review/chance_graph.js";
import { progress } from "../review/panels.js";
import { percent, SYMBOLS } from "../review/wording.js";
import { create, html, render, svg } from "../ui/dom.js";
import { resultText, signed, termsText } from "../ui/formatting.js";
import { attempt } from "../ui/toasts.js";
import { button, iconButton, linkTo, note } from "../ui/widgets.js";
import { BetControls } from "./bet_controls.js";
import { HandLog } from "./hand_log.js";
import { answerText, blinds, chipCurve, verdictText } from "./review_wording.js";
import { POKER_STEP_KEYS, pliesAfter, pokerStepButtons } from "./stepping.js";
import { pokerTable } from "./table_picture.js";
import { eventText, seatNames } from "./wording.js";

export class PokerReview {
  #element = create(html("section", { class: "table poker review" }));
  #controls = new BetControls((move) => this.#study.move(move));
  #log = new HandLog((plies) => attempt(() => this.#study.goTo(plies)));
  #study;
  #names;
  /** Whose chips the graph shows. */
  #graphSeat;

  /** @param {Study} study */
  constructor(study) {
    this.#study = study;
    this.#names = seatNames(study.info);
    this.#graphSeat = this.#near;
  }

  /** Unless its address names a later one, it opens at the visitor's first decision. @param {Study} study */
  static async open(study) {
    const first = pliesAfter(study.table.moves, 0, { change: 1, by: "decision" });
    const own = study.ownSeat < 0 ? first : study.table.moves.findIndex(({ seat }) => seat === study.ownSeat);
    if (study.shown.plies < first) await study.goTo(Math.max(own, first));
    return new PokerReview(study);
  }

  /** Returns whether the key means anything here. @param {string} key */
  press(key) {
    const [study, step] = [this.#study, POKER_STEP_KEYS[key]];
    if (step) this.#step(step);
    else if (key === "m") attempt(() => this.#nextMistake());
    else if (key === "Escape") attempt(() => study.backToGame());
    else return study.isRetrying && study.isMyTurn && this.#controls.press(key);
    return true;
  }

  view() {
    const { position, table, reviewed } = this.#study;
    const poker = /** @type {Wire.PokerTable} */ (position.board.poker);
    render(this.#element, this.#stage(poker), this.#side());
    this.#log.show(poker, {
      names: this.#names,
      linkToPly: (ply, isAction) => linkTo("review", table.id, isAction ? ply - 1 : ply),
      remark: (ply) => costOf(reviewed[ply - 1]),
    });
    return this.#element;
  }

  get #near() {
    return Math.max(this.#study.ownSeat, 0);
  }

  /** The verdict on the move that was made at the position on show. */
  get #decision() {
    const { reviewed, shown } = this.#study;
    const move = reviewed[shown.plies];
    return move && move.seat >= 0 ? move : undefined;
  }

  /** @param {Step} step */
  #step(step) {
    const study = this.#study;
    return attempt(() => study.goTo(pliesAfter(study.table.moves, study.place.plies, step)));
  }

  /** The visitor's own come alone, if they made any. */
  #nextMistake() {
    const study = this.#study;
    const own = study.mistakes.filter((index) => study.reviewed[index].seat === study.ownSeat);
    const marked = own.length ? own : study.mistakes;
    return marked.length && study.goTo(marked.find((index) => index > study.place.plies) ?? marked[0]);
  }

  /**
   * All that concerns one decision is under the table, so that a phone shows it without scrolling.
   * @type {(poker: Wire.PokerTable) => Child}
   */
  #stage(poker) {
    const [study, { hand, options }] = [this.#study, poker];
    const status = html("p", { class: "status", role: "status", key: "status" }, this.#verdict(poker));
    const back = study.isRetrying && button("Back", () => study.backToGame(), { key: "back" });
    return html(
      "div",
      { class: "stage" },
      html("div", { class: "board-area" }, pokerTable(hand, { names: this.#names, near: this.#near })),
      html(
        "div",
        { class: "under-table" },
        html("div", { class: "verdict", key: "verdict" }, status, back),
        study.isRetrying && options
          ? this.#controls.show({ turn: study.shown.plies, options, bigBlind: hand.big_blind })
          : [optionBars(study.answer ?? this.#decision), this.#choices()],
      ),
    );
  }

  #side() {
    const { table, info, summary } = this.#study;
    return html(
      "div",
      { class: "side" },
      html(
        "div",
        { class: "prompt card" },
        html("h1", {}, "Review: ", html("a", { href: linkTo("table", table.id) }, termsText(info))),
      ),
      html("div", { class: "record card" }, this.#graph(), this.#totals(), progress(this.#study), this.#log.element),
      html(
        "div",
        { class: "controls card" },
        pokerStepButtons((step) => this.#step(step)),
        iconButton("download", "Download", () => downloadRecord(table.id, Boolean(summary))),
      ),
    );
  }

  /** @type {(poker: Wire.PokerTable) => Child} */
  #verdict({ hand }) {
    const [{ answer, isRetrying, pendingMove, shown, table, info }, move] = [this.#study, this.#decision];
    if (answer) return html("strong", { class: answer.mark ?? "right" }, answerText(answer));
    if (isRetrying) return pendingMove ? "The AI is looking at your move." : "Choose another action.";
    if (move)
      return html(
        move.mark ? "strong" : "span",
        { class: move.mark },
        `${this.#names[move.seat]}: ${verdictText(move)}`,
      );
    if (shown.plies === table.moves.length && table.state.result)
      return resultText(info, table.state.result, this.#names);
    return hand.result?.map((event) => `${eventText(event, this.#names)}.`).join(" ") ?? `Hand ${hand.number}.`;
  }

  #choices() {
    const study = this.#study;
    const isJudged = this.#decision?.cost !== undefined;
    return html(
      "div",
      { class: "buttons fill", key: "choices" },
      button("Try again", () => study.lookAt(study.shown.plies, { retry: true }), { disabled: !isJudged }),
      button("Next mistake", () => this.#nextMistake(), { class: "primary", disabled: !study.mistakes.length }),
    );
  }

  #graph() {
    const [study, seat] = [this.#study, this.#graphSeat];
    const heights = chipCurve(study.reviewed.map(({ chances }) => chances[seat]));
    const own = study.mistakes.filter((index) => study.reviewed[index].seat === seat);
    return gameGraph(study, {
      label: `${this.#names[seat]}'s chips, hand by hand`,
      curves: svg("polyline", { class: "chips", points: pointsOf(study, heights) }),
      dots: own.map((index) => [index, heights[index]]),
      goTo: (plies) => study.goTo(pliesAfter(study.table.moves, plies + 1, { change: -1, by: "decision" })),
    });
  }

  /** What each player gave up in all. Choosing one graphs their chips. */
  #totals() {
    /** @param {number} seat */
    const graph = (seat) => {
      this.#graphSeat = seat;
      this.view();
    };
    const players = this.#names.map((name, seat) => {
      const cost = this.#study.summary?.[seat].cost;
      const total = cost !== undefined && html("b", {}, html("span", { class: "unseen" }, " gave up "), blinds(cost));
      return button([html("span", {}, name), total], () => graph(seat), {
        class: "quiet",
        "aria-pressed": `${seat === this.#graphSeat}`,
      });
    });
    const caption = "Chips through the game, and big blinds given up";
    return html(
      "div",
      { class: "costs", role: "group", "aria-label": caption, key: "costs" },
      html("small", {}, caption),
      players,
    );
  }
}

/** @type {(move: Wire.ReviewedMove | undefined) => Child} */
function costOf(move) {
  if (move?.cost === undefined) return null;
  const text = move.cost ? `${move.mark ? `${SYMBOLS[move.mark]} ` : ""}-${blinds(move.cost)}` : "sound";
  return html("small", { class: ["cost", move.mark] }, text);
}

/** Orders options as the buttons are: a fold, a check or call, and the raises by size. @param {Wire.Option} option */
const chipsPutIn = ({ move }) => (move === "fold" ? -1 : Number(move.split(" ")[1] ?? 0));

/**
 * Each option's value beside a fold, and how often the AI chooses it.
 * @type {(move: Wire.ReviewedMove | undefined) => Child}
 */
function optionBars(move) {
  const options = move?.options
    ?.toSorted((a, b) => chipsPutIn(a) - chipsPutIn(b))
    .map(({ move: text, label, value, frequency }) =>
      html(
        "li",
        { class: text === move.move && ["made", move.mark] },
        html("b", {}, label, text === move.move && html("span", { class: "unseen" }, ", as played,")),
        html("span", {}, `${Math.round(10 * Math.abs(value)) ? signed(value, 1) : "0.0"} BB`),
        html("meter", { value: frequency, "aria-hidden": "true" }),
        html("small", {}, `AI ${percent(frequency)}`),
      ),
    );
  if (move && !options) return note("A decision is judged only if you saw its cards.");
  return options && html("ul", { class: "options", "aria-label": "Options", key: "options" }, options);
}
