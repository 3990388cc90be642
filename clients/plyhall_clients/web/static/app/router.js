// Shows the page that the address's fragment names, and keeps it loaded.

/** @import { Page } from "./page.js" */

import { connection, RequestError, randomId } from "../net/connection.js";
import { html, render } from "../ui/dom.js";
import { sentence } from "../ui/formatting.js";
import { ROUTES } from "./routes.js";
import { session } from "./session.js";

const RELOAD_MS = 3000;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
/** How far each entry of the history was scrolled when the visitor left it. @type {Map<string, number>} */
const scrollPositions = new Map();
/** @type {Page | null} */
let page = null;
/** @type {Page | null} The page whose `load` is running. */
let loading = null;
let entry = "";
let pollTimer = 0;
let visits = 0;

export function startRouter() {
  history.scrollRestoration = "manual"; // The browser would scroll before the page has its contents.
  addEventListener("hashchange", navigate);
  addEventListener("keydown", onKey);
  document.addEventListener("visibilitychange", () => page?.pollMs && load());
  connection.listen(({ type }) => type === "welcome" && load());
  session.onChange(navigate);
  navigate();
}

/**
 * Changes the address, without showing another page or adding to the history.
 * @param {string} link
 */
export function replaceAddress(link) {
  history.replaceState(history.state, "", link);
}

/** The parts of the address, such as `["table", "7kq2m9xw4ahd"]`. A mangled one has none. */
export function addressParts() {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return [];
  }
}

async function navigate() {
  const visit = ++visits;
  if (page?.element.isConnected) scrollPositions.set(entry, scrollY);
  entry = history.state ?? randomId();
  history.replaceState(entry, "");
  page?.close();
  page = null;
  main.ariaBusy = "true"; // The old page stays in view until the new one has loaded.
  const [name = "", ...parts] = addressParts();
  const route = session.refusal && !name.startsWith("sign-") ? "sign-in" : Object.hasOwn(ROUTES, name) ? name : "";
  const module = await ROUTES[route]().catch(() => null);
  if (visit !== visits) return;
  if (!module) {
    // A browser never tries a failed import again, so only a reload can fetch the page.
    connection.listen(({ type }) => type === "welcome" && location.reload());
    // If only this file was lost, no `welcome` will come. A player may be due at a board.
    setTimeout(() => connection.isUp && visit === visits && location.reload(), RELOAD_MS);
    return showError("this page could not be fetched from the server");
  }
  page = new module.default(route === name ? parts : []);
  load();
}

async function load() {
  const shown = page;
  clearTimeout(pollTimer);
  if (!shown || loading === shown || !(connection.isUp || session.refusal)) return;
  loading = shown;
  try {
    await shown.load();
    if (shown === page) show(shown);
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    if (shown === page) showError(error.message);
  } finally {
    if (loading === shown) loading = null;
  }
  if (shown === page && shown.pollMs && !document.hidden) pollTimer = setTimeout(load, shown.pollMs);
}

/** @param {Page} shown */
function show(shown) {
  const isNew = !shown.element.isConnected;
  render(main, shown.element);
  main.ariaBusy = null;
  shown.redraw();
  if (isNew) scrollTo(0, scrollPositions.get(entry) ?? 0);
}

/** @param {string} message */
function showError(message) {
  const home = html("a", { class: "button", href: "#/" }, "Go to the lobby");
  const text = html("h1", { role: "alert" }, sentence(message));
  render(main, html("div", { class: "page narrow stack centred" }, text, home));
  main.ariaBusy = null;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isInField = event.target instanceof Element && event.target.closest("input, select, dialog");
  if (isInField || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  if (page?.element.isConnected && page.press(event)) event.preventDefault();
}
