// Modal dialogs. On a phone they rise from the bottom of the screen.

/** @import { Child } from "./dom.js" */

import { create, html, render } from "./dom.js";
import { button, iconButton } from "./widgets.js";

/** @typedef {{close: () => void, redraw: () => void}} Dialog */

/**
 * Opens a dialog, and resolves once it has closed.
 * @param {string} title
 * @param {(dialog: Dialog) => Child} view
 * @returns {Promise<void>}
 */
export function openDialog(title, view) {
  const element = /** @type {HTMLDialogElement} */ (create(html("dialog", { "aria-label": title })));
  const close = () => element.close();
  const heading = html("div", { class: "heading" }, html("h2", {}, title), iconButton("close", "Close", close));
  const redraw = () => render(element, html("div", { class: "stack" }, heading, view({ close, redraw })));
  element.addEventListener("click", ({ target }) => target === element && close()); // The backdrop.
  addEventListener("hashchange", close);
  redraw();
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) => {
    element.onclose = () => {
      removeEventListener("hashchange", close);
      element.remove();
      resolve();
    };
  });
}

/**
 * Asks before something that cannot be undone.
 * @type {(question: string, verb: string) => Promise<boolean>}
 */
export async function confirmed(question, verb) {
  let isConfirmed = false;
  await openDialog(question, ({ close }) => {
    const agree = () => {
      isConfirmed = true;
      close();
    };
    return html("div", { class: "buttons fill" }, button("Cancel", close), button(verb, agree, { class: "danger" }));
  });
  return isConfirmed;
}
