// The board as a component: it animates changes, and takes taps, drags and keys.

/** @import { PlacedCell } from "./layout.js" */
/** @import { Marks, Seats } from "./picture.js" */

import { create, render, svg } from "../ui/dom.js";
import { animate } from "./animation.js";
import { distance, nearest } from "./layout.js";
import { Picture } from "./picture.js";

const DRAG_PIXELS = 6;
const FINGERTIP_PIXELS = 44;
/** @type {Record<string, {x: number, y: number} | undefined>} */
const DIRECTIONS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * @typedef {object} BoardListener
 * @property {(cell: Wire.Cell, isImprecise: boolean) => void} tap The cell may be smaller than the finger.
 * @property {(cell: Wire.Cell) => string | null} lift A drag begins. Names the cell whose piece follows it, if any.
 * @property {(cell: Wire.Cell | undefined) => void} drop
 * @property {() => void} cancel
 *
 * @typedef {object} Scene
 * @property {Wire.Board} board
 * @property {Seats} seats
 * @property {boolean} flipped
 * @property {Marks} marks
 * @property {BoardListener | null} listener Without one, the board takes no input.
 */

export class BoardView {
  element = /** @type {SVGSVGElement} */ (
    /** @type {Element} */ (create(svg("svg", { role: "group", "aria-label": "Board" })))
  );
  #departures = create(svg("g", { "aria-hidden": "true" }));
  #inHand = create(svg("g", { "aria-hidden": "true" }));
  /** @type {Picture | null} */
  #picture = null;
  /** @type {BoardListener | null} */
  #listener = null;
  /** @type {{cell: PlacedCell, x: number, y: number, hasMoved: boolean, lifted: string | null} | null} */
  #press = null;
  /** @type {string | undefined} */
  #dropped;
  /** The one cell that the Tab key stops at. */
  #cursor = "";

  constructor() {
    const { element } = this;
    element.onpointerdown = (event) => this.#onDown(event);
    element.onpointermove = (event) => this.#onMove(event);
    element.onpointerup = (event) => this.#onUp(event);
    element.onpointercancel = () => this.#release();
    // Chromium takes a quick drag for a fling, and would spend the next tap on stopping it.
    element.addEventListener("touchmove", (event) => this.#press && event.preventDefault(), { passive: false });
    element.onkeydown = (event) => this.#onKey(event);
    // The mouse must not move the focus here, or the arrow keys would stop stepping through the moves.
    element.onmousedown = (event) => event.preventDefault();
    // A screen reader clicks without a pointer.
    element.onclick = (event) => event.detail || this.#tap(this.#cellOf(event), false);
    element.oncontextmenu = (event) => {
      if (this.#listener) event.preventDefault();
      if (!this.#press) this.#listener?.cancel();
    };
  }

  /** The board's width over its height. */
  get aspect() {
    return this.#picture ? this.#picture.layout.width / this.#picture.layout.height : 1;
  }

  /** @param {Scene} scene */
  show({ board, seats, flipped, marks, listener }) {
    const [before, after] = [this.#picture, new Picture(board, seats, flipped)];
    this.#picture = after;
    this.#listener = listener;
    this.element.setAttribute("viewBox", after.viewBox);
    this.element.setAttribute("class", listener ? "board interactive" : "board");
    render(this.element, after.draw(marks), this.#departures, this.#inHand, this.#cellButtons(after, marks));
    if (before)
      animate(this.element, this.#departures, { before, after, path: marks.moved ?? [], dropped: this.#dropped });
    this.#dropped = undefined;
    this.#fadeLifted();
  }

  /**
   * An invisible shape over each cell, for pointers, the keyboard and screen readers.
   * @type {(picture: Picture, marks: Marks) => import("../ui/dom.js").Child}
   */
  #cellButtons(picture, { target = [], selected = [] }) {
    const { cells } = picture.layout;
    const cursor = cells.find(({ name }) => name === this.#cursor) ?? cells.find(({ step }) => step);
    const width = picture.surface.columnWidth ? 2 * picture.surface.columnWidth : 1;
    const shapes = cells.map((cell) => {
      const isButton = Boolean(this.#listener && cell.step);
      const state = selected.includes(cell.name) ? ", selected" : target.includes(cell.name) ? ", legal target" : "";
      return svg("rect", {
        key: cell.name,
        "data-cell": cell.name,
        role: isButton ? "button" : "img",
        "aria-label": picture.nameOf(cell) + state,
        tabindex: isButton && (cell === cursor ? 0 : -1),
        x: cell.x - width / 2,
        y: cell.y - 0.5,
        width,
        height: 1,
      });
    });
    return svg("g", { class: "cells", key: "cells" }, shapes);
  }

  /** @param {PointerEvent} event */
  #onDown(event) {
    const cell = this.#cellAt(event);
    if (!this.#listener || !cell || event.button || !event.isPrimary) return;
    this.#press = { cell, x: event.x, y: event.y, hasMoved: false, lifted: null };
    this.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #onMove(event) {
    const press = this.#press;
    if (!press || !event.isPrimary) return;
    if (!press.hasMoved && distance(press, event) > DRAG_PIXELS) {
      press.hasMoved = true;
      press.lifted = this.#listener?.lift(press.cell) ?? null;
      const cell = this.#picture?.layout.cells.find(({ name }) => name === press.lifted);
      render(this.#inHand, cell && this.#picture?.drawContent(cell));
      this.#fadeLifted();
    }
    const { x, y } = this.#pointOf(event);
    // A piece under a finger is enlarged, or it could not be seen.
    this.#inHand.setAttribute("transform", `translate(${x} ${y}) scale(${event.pointerType === "touch" ? 1.6 : 1.1})`);
  }

  /** @param {PointerEvent} event */
  #onUp(event) {
    const [press, cell] = [this.#press, this.#cellAt(event)];
    if (!press || !event.isPrimary) return;
    this.#release();
    if (press.lifted) {
      this.#dropped = cell?.name;
      this.#listener?.drop(cell);
    } else if (cell?.name === press.cell.name || !press.hasMoved) {
      const cellPixels = this.element.getScreenCTM()?.a ?? 0;
      this.#tap(press.cell, event.pointerType === "touch" && cellPixels < FINGERTIP_PIXELS);
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [cell, direction] = [this.#cellOf(event), DIRECTIONS[event.key]];
    if (!cell || !(direction || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (!direction) return this.#tap(cell, false);
    /** @param {PlacedCell} other */
    const isAhead = ({ x, y, step }) => step && (x - cell.x) * direction.x + (y - cell.y) * direction.y > 0.1;
    const aim = { x: cell.x + 1.1 * direction.x, y: cell.y + 1.1 * direction.y };
    const next = nearest(this.#picture?.layout.cells.filter(isAhead) ?? [], aim) ?? cell;
    const element = this.element.querySelector(`[data-cell="${CSS.escape(next.name)}"]`);
    this.element.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    element?.setAttribute("tabindex", "0");
    /** @type {SVGElement | null} */ (element)?.focus();
    this.#cursor = next.name;
  }

  /** @type {(cell: Wire.Cell | undefined, isImprecise: boolean) => void} */
  #tap(cell, isImprecise) {
    if (cell) this.#listener?.tap(cell, isImprecise);
  }

  #release() {
    this.#press = null;
    render(this.#inHand);
    this.#fadeLifted();
  }

  #fadeLifted() {
    for (const element of this.element.querySelectorAll("[data-content]")) {
      element.classList.toggle("lifted", element.getAttribute("data-content") === this.#press?.lifted);
    }
  }

  /** @param {PointerEvent} event */
  #pointOf({ x, y }) {
    return new DOMPoint(x, y).matrixTransform(this.element.getScreenCTM()?.inverse());
  }

  /** @param {PointerEvent} event */
  #cellAt(event) {
    const point = this.#pointOf(event);
    const cell = nearest(this.#picture?.layout.cells ?? [], point);
    return cell && distance(cell, point) < 0.9 ? cell : undefined;
  }

  /** @param {Event} event */
  #cellOf({ target }) {
    const name = target instanceof Element && target.getAttribute("data-cell");
    return this.#picture?.layout.cells.find((cell) => cell.name === name);
  }
}
