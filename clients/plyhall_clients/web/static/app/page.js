// The base of every page.

/** @import { Child } from "../ui/dom.js" */

import { create, html, render } from "../ui/dom.js";

const MAX_COUNT = 1_000_000;

/** One screen. A module in `routes.js` exports a subclass as its default. */
export class Page {
  element = create(html("div", { class: "page" }));
  isClosed = false;
  /** How often `load` is repeated while the tab is visible. 0 is only after a reconnection. */
  pollMs = 0;

  /** @param {string[]} parts The parts of the address after the page's name. */
  constructor(parts) {
    this.parts = parts;
  }

  /** Fetches what the page shows. A refusal by the server is shown in place of the page. */
  async load() {}

  /**
   * Describes the page. It is first called once `load` has finished.
   * @returns {Child}
   */
  view() {
    return null;
  }

  /** The tab's title. */
  title() {
    return "";
  }

  /**
   * Handles a key that was pressed outside any field, and returns whether it was used.
   * @param {KeyboardEvent} _event
   */
  press(_event) {
    return false;
  }

  redraw() {
    if (this.isClosed) return;
    render(this.element, this.view());
    document.title = [this.title(), "plyhall"].filter(Boolean).join(" - ");
  }

  /** Called when the visitor leaves the page. */
  close() {
    this.isClosed = true;
  }
}

/**
 * A part of an address as a number, if it is one.
 * @param {string | undefined} part
 */
export const countIn = (part = "") => (/^\d+$/.test(part) ? Math.min(Number(part), MAX_COUNT) : null);
