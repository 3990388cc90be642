// Shows one poker table, live or finished, to a player or a spectator.

/** @import { RemoteTable, TableEvent } from "../net/remote_table.js" */
/** @import { Attributes, Child } from "../ui/dom.js" */
/** @import { Step } from "./stepping.js" */

import { settings } from "../app/settings.js";
import { actionBar, nextSteps } from "../game/actions.js";
import { chatPanel } from "../game/panels.js";
import { questions, statusText } from "../game/prompt.js";
import { clockFace } from "../game/seats.js";
import { playSound } from "../game/sounds.js";
import { TableView } from "../game/table_view.js";
import { html, render } from "../ui/dom.js";
import { resultText } from "../ui/formatting.js";
import { button, linkTo } from "../ui/widgets.js";
import { BetControls } from "./bet_controls.js";
import { HandLog, lastResult } from "./hand_log.js";
import { Playback } from "./playback.js";
import { POKER_STEP_KEYS, pliesAfter, pokerStepButtons } from "./stepping.js";
import { pokerTable } from "./table_picture.js";
import { potOddsText, SITTING_OUT, seatNames, spokenCards, spokenEvent } from "./wording.js";

const MAX_DELAY_MS = 7000;
/** The most of a player's clock that catching up with the game may cost. */
const SHARE_OF_CLOCK = 0.05;

export class PokerView extends TableView {
  #controls = new BetControls((move) => this.#play(move));
  #log = new HandLog((plies) => this.history.goTo(plies));
  /** The hand in which the player has chosen, ahead of their turn, to check or else fold. */
  #yieldsHand = 0;
  #sitsOut = false;
  #turnAnnounced = 0;
  #playback;

  /**
   * @param {RemoteTable} table
   * @param {() => void} onChange
   */
  constructor(table, onChange) {
    super(table, onChange);
    this.element.classList.add("poker");
    this.#playback = new Playback(this.#live, () => this.redraw());
  }

  /** @param {KeyboardEvent} event */
  press({ key, repeat }) {
    const step = POKER_STEP_KEYS[key];
    if (step) this.#step(step);
    else if (key === "Escape") this.#catchUp();
    else return !(repeat && key.length === 1) && this.#mayAct && this.#controls.press(key);
    return true;
  }

  /** @param {TableEvent} event */
  handleEvent(event) {
    super.handleEvent(event);
    if (event.type !== "update") return;
    const { table } = this;
    this.#yieldIfChosen();
    const seconds = (table.isMyTurn && table.state.clocks?.[table.seat ?? 0]) || Infinity;
    const isPaced = settings.pokerPace === "steady" && !document.hidden;
    this.#playback.add(this.#live, isPaced ? Math.min(MAX_DELAY_MS, 1000 * seconds * SHARE_OF_CLOCK) : 0);
  }

  draw() {
    const { table } = this;
    const poker = this.history.past?.board.poker ?? this.#playback.shown;
    const names = seatNames(table.info);
    render(this.element, this.#stage(poker, names), this.#side(poker, names));
    this.#log.show(poker, {
      names,
      plies: this.history.past?.plies,
      linkToPly: (ply) => linkTo("table", table.id, ply),
    });
    if (this.#mayAct && this.#turnAnnounced !== table.state.turn && !table.isSolo) playSound("notice");
    if (this.#mayAct) this.#turnAnnounced = table.state.turn;
  }

  drawClocks() {
    this.draw();
  }

  get #live() {
    return /** @type {Wire.PokerTable} */ (this.table.state.board?.poker);
  }

  get #isCurrent() {
    return !this.history.past && !this.#playback.isBehind;
  }

  get #mayAct() {
    return this.#isCurrent && this.table.isMyTurn && !this.table.state.adjourned;
  }

  /** @param {string} move */
  #play(move) {
    if (this.table.isMyTurn) this.input.type(move);
  }

  #yieldIfChosen() {
    const { hand, options } = this.#live;
    if (this.#sitsOut || this.#yieldsHand === hand.number) this.#play(options?.call ? "fold" : "check");
  }

  #catchUp() {
    this.#playback.skip();
    return this.history.goTo(Infinity);
  }

  /** @param {Step} step */
  #step(step) {
    const { moves } = this.table;
    this.#playback.skip();
    return this.history.goTo(pliesAfter(moves, this.history.wanted ?? moves.length, step));
  }

  /** @type {(poker: Wire.PokerTable, names: string[]) => Child} */
  #stage(poker, names) {
    const { state, moves, seat } = this.table;
    const clocks = this.table
      .clocks(moves.length)
      ?.map((clock, each) => !this.history.past && [poker.hand.to_act, seat].includes(each) && clockFace(clock));
    const sittingOut = this.history.past ? [] : [...(state.sitting_out ?? []), ...(this.#sitsOut ? [seat ?? 0] : [])];
    return html(
      "div",
      { class: "stage" },
      html(
        "div",
        { class: "board-area" },
        pokerTable(poker.hand, { names, near: seat ?? 0, clocks, sittingOut }),
        state.status === "waiting" && this.invitation,
      ),
      html("div", { class: "under-table" }, this.#underTable(poker)),
    );
  }

  /** @type {(poker: Wire.PokerTable) => Child} */
  #underTable({ hand, options }) {
    const { state, seat, isPlaying } = this.table;
    if (this.#mayAct && options) return this.#controls.show({ turn: state.turn, options, bigBlind: hand.big_blind });
    if (this.history.past) return button("Back to the present", () => this.#catchUp(), { key: "present" });
    // On a phone, the offer of a seat or the result moves up into the empty room.
    if (state.status !== "playing" && this.#isCurrent) return null;
    const own = isPlaying ? hand.seats[seat ?? 0] : undefined;
    const mayYield = own && !this.#sitsOut && !own.status && !hand.result && hand.number === this.#live.hand.number;
    const yields = this.#yieldsHand === hand.number;
    /** @type {(label: string, change: () => unknown, attributes: Attributes) => Child} */
    const option = (label, change, attributes) =>
      button(
        label,
        () => {
          change();
          this.#yieldIfChosen();
          this.redraw();
        },
        attributes,
      );
    const toggleYield = () => (this.#yieldsHand = yields ? 0 : hand.number);
    const toggleSitOut = () => (this.#sitsOut = !this.#sitsOut);
    return html(
      "div",
      { class: "buttons meanwhile" },
      own &&
        own.status !== "out" &&
        option(this.#sitsOut ? "Come back" : "Sit out", toggleSitOut, {
          key: "sit",
          class: this.#sitsOut ? "primary" : "quiet",
        }),
      mayYield && option("Check or fold", toggleYield, { key: "yield", "aria-pressed": `${yields}` }),
      this.#playback.isBehind && button("Skip ahead", () => this.#catchUp(), { class: "quiet", key: "skip" }),
    );
  }

  /** @type {(poker: Wire.PokerTable, names: string[]) => Child} */
  #side(poker, names) {
    const { table } = this;
    const isLate = this.#playback.isBehind;
    return html(
      "div",
      { class: "side" },
      html(
        "div",
        { class: "prompt card", key: "prompt" },
        this.heading(),
        html("p", { class: "status", role: "status", key: "status" }, this.#status(poker, names)),
        questions(table),
        !isLate && nextSteps(table),
        lastResult(poker, names),
        actionBar(table, this.input, () => this.redraw()),
      ),
      this.extra,
      html("div", { class: "record card", key: "record" }, table.state.status !== "waiting" && this.#log.element),
      chatPanel(table),
      html(
        "div",
        { class: "controls card", key: "controls" },
        pokerStepButtons((step) => this.#step(step)),
        this.soundButton(),
      ),
    );
  }

  /**
   * A screen reader also hears what has just happened, and on the player's turn all that they need.
   * @type {(poker: Wire.PokerTable, names: string[]) => Child}
   */
  #status({ hand, options = {} }, names) {
    const { table, input } = this;
    const latest = (hand.result ?? hand.log?.slice(-1) ?? []).map((event) => spokenEvent(event, names));
    /** @param {Child[]} words */
    const unseen = (...words) => html("span", { class: "unseen" }, " ", words.filter(Boolean).join(" "));
    const isAway = table.isPlaying && table.state.sitting_out?.includes(table.seat ?? 0);
    if (this.#mayAct) {
      const own = `You hold ${spokenCards(hand.seats[table.seat ?? 0].cards ?? [])}.`;
      const hint = input.hint && ` Try ${input.hint.label}.`;
      return [
        html("strong", {}, "Your move."),
        isAway && " Act to come back.",
        hint,
        unseen(...latest, own, potOddsText(options)),
      ];
    }
    const { status, adjourned, result } = table.state;
    const isUneventful = status === "playing" && !adjourned && !table.failure && !table.pendingMove;
    if (this.#isCurrent && result) return html("strong", {}, resultText(table.info, result, names));
    if (this.#isCurrent && !isUneventful) return statusText(table, input, table.moves.length);
    if (this.#sitsOut && table.isPlaying) return "You are sitting out: you check or fold at each turn.";
    if (isAway) return SITTING_OUT;
    const actor = hand.to_act === undefined ? "" : `${names[hand.to_act]} is to act.`;
    return [this.history.past ? `Earlier: hand ${hand.number}.` : actor || `Hand ${hand.number}.`, unseen(...latest)];
  }
}
