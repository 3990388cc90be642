// The entry point: opens the connection, and shows the page that the URL's fragment names.

import { Connection, RequestError } from "./connection.js";
import { fill, html } from "./dom.js";
import { LivePage, LobbyPage, TablePage } from "./pages.js";

const POLL_MS = 2000;
const MAX_COUNT = 1_000_000;

const main = document.querySelector("main");
const connection = new Connection({ onUp, onDown, onRefused, onMessage });
let page = null;
let currentLoop = null; // Identifies the current polling loop, so that older ones stop.

function pageFor(hash) {
  let parts = [];
  try {
    parts = hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    // A mangled link leads to the lobby.
  }
  const [kind, subject, plies] = parts;
  const count = (text) => (/^\d+$/.test(text) ? Math.min(Number(text), MAX_COUNT) : null);
  if (kind === "table" && subject) return new TablePage(connection, subject, count(plies) ?? Infinity);
  if (kind === "match" && subject) return new LivePage(connection, parts.slice(1).join("/"));
  if (kind === "live") return new LivePage(connection);
  return new LobbyPage(connection, (kind === "games" && count(subject)) || 1);
}

function navigate() {
  page?.close();
  page = pageFor(location.hash);
  document.title = "plyhall";
  if (!connection.welcome) return;
  main.replaceChildren(page.element);
  poll(page);
}

async function poll(shown) {
  const loop = (currentLoop = {});
  while (currentLoop === loop) {
    try {
      if (!document.hidden || !shown.element.firstChild) await shown.refresh();
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      shown.element.replaceChildren(errorParagraph(error));
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

function errorParagraph({ message }) {
  return html("p", { class: "error", role: "alert" }, message[0].toUpperCase(), message.slice(1), ".");
}

function showConnectionState(text, isWarning) {
  const status = document.querySelector("#connection");
  status.classList.toggle("warning", isWarning);
  fill(status, text);
}

async function onUp() {
  showConnectionState("connected", false);
  const shown = page;
  if (shown.element.parentNode !== main) main.replaceChildren(shown.element);
  try {
    await shown.view?.catchUp();
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    return navigate(); // This server does not know the table.
  }
  if (shown === page) poll(shown);
}

function onDown() {
  showConnectionState("connection lost, reconnecting...", true);
}

function onMessage(message) {
  if (message.type !== "notice") page.view?.handleMessage(message);
  else if (message.kind === "paused") showConnectionState("paused: the server cannot save", true);
  else if (message.kind === "resumed") showConnectionState("connected", false);
}

// A closed server admits only those with a token, which is kept until the tab is closed.
function onRefused(error) {
  showConnectionState("not admitted", true);
  sessionStorage.removeItem("token");
  if (!["not_allowed", "bad_token"].includes(error.code)) {
    return main.replaceChildren(errorParagraph(error));
  }
  const field = html("input", { type: "password", required: true, autocomplete: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    main.replaceChildren();
    sessionStorage.setItem("token", field.value.trim());
    connection.open(field.value.trim());
  };
  main.replaceChildren(
    html(
      "form",
      { onsubmit },
      error.code === "bad_token" && errorParagraph(error),
      html("p", {}, "This server is by invitation. Its operator can give you a token."),
      html("label", {}, "Token ", field),
      html("button", {}, "Watch"),
    ),
  );
  field.focus();
}

addEventListener("hashchange", navigate);
addEventListener("keydown", (event) => {
  const isPlain = !(event.altKey || event.ctrlKey || event.metaKey);
  if (isPlain && connection.welcome && page.view?.press(event.key)) event.preventDefault();
});
navigate();
connection.open(sessionStorage.getItem("token") ?? undefined);
