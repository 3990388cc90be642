// Joins the connection to the page that the address names.

import { Connection, Refusal } from "./connection.js";
import { fill, html } from "./dom.js";
import { LivePage, LobbyPage, TablePage } from "./pages.js";

const MS_BETWEEN_LOOKS = 2000;
const LARGEST_COUNT = 1_000_000;

const main = document.querySelector("main");
const connection = new Connection({ up, down, refused, hear });
let page = null;
let looking = null; // Stands for the one loop that may go on refreshing the page.

function pageFor(hash) {
  let parts = [];
  try {
    parts = hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    // A mangled link leads to the lobby.
  }
  const [kind, subject, plies] = parts;
  const count = (text) => (/^\d+$/.test(text) ? Math.min(Number(text), LARGEST_COUNT) : null);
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
  keepLooking(page);
}

async function keepLooking(shown) {
  const loop = (looking = {});
  while (looking === loop) {
    try {
      if (!document.hidden || !shown.element.firstChild) await shown.refresh();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      shown.element.replaceChildren(complaint(error));
    }
    await new Promise((resolve) => setTimeout(resolve, MS_BETWEEN_LOOKS));
  }
}

function complaint({ message }) {
  return html("p", { class: "complaint", role: "alert" }, message[0].toUpperCase(), message.slice(1), ".");
}

function showLink(text, isTrouble) {
  const link = document.querySelector("#link");
  link.classList.toggle("trouble", isTrouble);
  fill(link, text);
}

async function up() {
  showLink("connected", false);
  const shown = page;
  if (shown.element.parentNode !== main) main.replaceChildren(shown.element);
  try {
    await shown.view?.catchUp();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return navigate(); // This server does not know the table.
  }
  if (shown === page) keepLooking(shown);
}

function down() {
  showLink("connection lost, reconnecting...", true);
}

function hear(message) {
  if (message.type !== "notice") page.view?.hear(message);
  else if (message.kind === "paused") showLink("paused: the server cannot save", true);
  else if (message.kind === "resumed") showLink("connected", false);
}

// A closed server admits only those with a token, which is kept until the tab is closed.
function refused(refusal) {
  showLink("not admitted", true);
  sessionStorage.removeItem("token");
  if (!["not_allowed", "bad_token"].includes(refusal.code)) {
    return main.replaceChildren(complaint(refusal));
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
      refusal.code === "bad_token" && complaint(refusal),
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
