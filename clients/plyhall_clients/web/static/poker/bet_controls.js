// Fold, check or call, and a raise whose size comes from a slider, a preset or the keyboard.

import { create, html, render } from "../ui/dom.js";
import { toast } from "../ui/toasts.js";
import { button } from "../ui/widgets.js";
import { chips, potOddsText, raiseLabel } from "./wording.js";

const SLIDER_STEPS = 100;
/** @type {Record<string, number | undefined>} */
const DIRECTIONS = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 };

/**
 * @typedef {object} Decision
 * @property {number} turn
 * @property {Wire.BettingOptions} options
 * @property {number} bigBlind
 */

export class BetControls {
  element = create(html("div", { class: "bet-controls", role: "group", "aria-label": "Your action" }));
  #field = /** @type {HTMLInputElement} */ (
    create(html("input", { inputmode: "numeric", autocomplete: "off", maxlength: 15, "aria-label": "Amount" }))
  );
  #slider = /** @type {HTMLInputElement} */ (
    create(html("input", { type: "range", min: 0, max: SLIDER_STEPS, "aria-label": "Bet size" }))
  );
  /** @type {Decision} */
  #decision = { turn: -1, options: {}, bigBlind: 1 };
  /** The total to raise to. It may be illegal, or `NaN`, while it is being typed. */
  #amount = 0;
  #play;

  /** @param {(move: string) => void} play */
  constructor(play) {
    this.#play = play;
    this.#slider.oninput = () => this.#setAmount(this.#amountAt(this.#slider.valueAsNumber));
    this.#field.oninput = () => this.#setAmount(parseChips(this.#field.value), { isTyped: true });
    this.#field.onfocus = () => this.#field.select();
    this.#field.onkeydown = this.#slider.onkeydown = (event) => this.#onKeyInField(event);
  }

  /** @param {Decision} decision */
  show(decision) {
    const isNew = decision.turn !== this.#decision.turn;
    this.#decision = decision;
    if (isNew) this.#setAmount(this.#least);
    return this.element;
  }

  /** Returns whether the key means anything here. @param {string} key */
  press(key) {
    const { call, sizes = [] } = this.#decision.options;
    const preset = sizes[Number(key) - 1];
    if (key === "f" && call) this.#play("fold");
    else if (key === "c" || (key === "k" && !call)) this.#play(call ? "call" : "check");
    else if (!sizes.length) return false;
    else if (key === "r" || key === "b" || key === "/") this.#field.focus();
    else if (preset) this.#choose(preset.amount);
    else if (key === "ArrowUp" || key === "ArrowDown") this.#choose(this.#stepped(key === "ArrowUp" ? 1 : -1));
    else return false;
    return true;
  }

  get #least() {
    return this.#decision.options.sizes?.[0].amount ?? 0;
  }

  get #most() {
    return this.#decision.options.sizes?.at(-1)?.amount ?? 0;
  }

  get #isLegal() {
    return this.#least <= this.#amount && this.#amount <= this.#most;
  }

  /** @param {number} amount */
  #clamped(amount) {
    return Math.min(Math.max(amount || 0, this.#least), this.#most);
  }

  /** The next multiple of the big blind, up or down. @param {number} direction */
  #stepped(direction) {
    const { bigBlind } = this.#decision;
    const blinds = (direction > 0 ? Math.floor : Math.ceil)(this.#clamped(this.#amount) / bigBlind);
    return this.#clamped((blinds + direction) * bigBlind);
  }

  /** The scale is geometric, or the usual bets would all lie in its first tenth. @param {number} position */
  #amountAt(position) {
    if (position <= 0 || position >= SLIDER_STEPS) return position > 0 ? this.#most : this.#least;
    const unit = Math.max(Math.floor(this.#decision.bigBlind / 2), 1);
    const exact = this.#least * (this.#most / this.#least) ** (position / SLIDER_STEPS);
    return this.#clamped(Math.round(exact / unit) * unit);
  }

  /** With the focus in the field, Enter then makes the raise. @param {number} amount */
  #choose(amount) {
    this.#setAmount(amount);
    this.#field.focus();
    this.#field.select();
  }

  /** @type {(amount: number, options?: {isTyped?: boolean}) => void} */
  #setAmount(amount, { isTyped = false } = {}) {
    this.#amount = amount;
    if (!isTyped) this.#field.value = `${amount}`;
    if (this.#amountAt(this.#slider.valueAsNumber) !== amount || amount === this.#least) {
      const share = Math.log(this.#clamped(amount) / this.#least) / Math.log(this.#most / this.#least);
      this.#slider.valueAsNumber = SLIDER_STEPS * (share || 0);
    }
    this.#slider.ariaValueText = chips(this.#clamped(amount));
    this.#field.ariaInvalid = `${!this.#isLegal}`;
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #onKeyInField(event) {
    const movesCaret = event.target === this.#field && ["ArrowLeft", "ArrowRight"].includes(event.key);
    const direction = !movesCaret && DIRECTIONS[event.key];
    if (direction) this.#setAmount(this.#stepped(direction));
    else if (event.key === "Enter") this.#raise();
    else if (event.key === "Escape") /** @type {HTMLElement} */ (event.target).blur();
    else return;
    event.preventDefault();
  }

  #raise() {
    if (this.#isLegal) this.#play(`raise ${this.#amount}`);
    else toast(this.#rangeText);
  }

  get #rangeText() {
    const verb = this.#decision.options.is_bet ? "Bet" : "Raise to";
    return `${verb} a whole number of chips, from ${chips(this.#least)} to ${chips(this.#most)}.`;
  }

  #draw() {
    const { options, turn } = this.#decision;
    const { call, sizes = [] } = options;
    const isMistyped = sizes.length > 0 && !this.#isLegal;
    const presets = sizes.map(({ label, amount }) =>
      button(label, () => this.#setAmount(amount), {
        "aria-pressed": `${amount === this.#amount}`,
        title: chips(amount),
      }),
    );
    const raise = isMistyped ? (options.is_bet ? "Bet" : "Raise") : raiseLabel(options, this.#amount);
    render(
      this.element,
      html("p", { class: ["odds", isMistyped && "fault"] }, isMistyped ? this.#rangeText : potOddsText(options)),
      html(
        "div",
        { class: "sizing" },
        this.#least < this.#most && [html("div", { class: "presets" }, presets), this.#slider, this.#field],
      ),
      html(
        "div",
        { class: "decide word", key: turn },
        button("Fold", () => this.#play("fold"), { class: "fold", disabled: !call }),
        button(call ? `Call ${chips(call)}` : "Check", () => this.#play(call ? "call" : "check"), { class: "call" }),
        button(sizes.length ? raise : "Raise", () => this.#raise(), {
          class: "primary",
          disabled: !sizes.length || isMistyped,
        }),
      ),
    );
  }
}

/** A whole number, perhaps with its thousands set apart, or else `NaN`. @param {string} text */
const parseChips = (text) => (/^\s*(\d+|\d{1,3}([, ]\d{3})+)\s*$/.test(text) ? Number(text.replace(/\D/g, "")) : NaN);
