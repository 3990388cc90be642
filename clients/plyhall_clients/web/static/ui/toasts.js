// Short messages that appear over the page and go away by themselves.

import { RequestError } from "../net/connection.js";
import { create, html } from "./dom.js";
import { sentence } from "./formatting.js";

const SHOWN_MS = 5000;

/** @param {string} text */
export function toast(text) {
  const element = create(html("p", { class: "toast", popover: "manual" }, text));
  document.querySelector("#toasts")?.replaceChildren(element);
  element.showPopover(); // Only a popover can lie above an open dialog.
  setTimeout(() => element.remove(), SHOWN_MS);
}

/**
 * Runs an action, and shows the reason if the server refuses it.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    toast(sentence(error.message));
  }
}
