// The bar at the top of every page: links, the connection's state, and the visitor's account.

import { connection } from "../net/connection.js";
import { html, render } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { iconButton, linkTo } from "../ui/widgets.js";
import { addressParts } from "./router.js";
import { NAVIGATION } from "./routes.js";
import { session } from "./session.js";
import { openSettings } from "./settings.js";

let warning = "";

export function startHeader() {
  connection.listen((event) => {
    if (event.type === "down") warning = "Connection lost, reconnecting...";
    else if (event.type === "welcome" || event.type === "refused") warning = "";
    else if (event.type === "notice" && event.kind === "paused") warning = event.message;
    else if (event.type === "notice" && event.kind === "resumed") warning = "";
    else return;
    drawHeader();
  });
  addEventListener("hashchange", drawHeader);
  drawHeader();
}

function drawHeader() {
  const [current = ""] = addressParts();
  const links = NAVIGATION.map(([name, label]) =>
    html("a", { href: linkTo(name), "aria-current": name === current && "page" }, label),
  );
  const who = connection.welcome?.display_name ?? session.name ?? "Sign in";
  render(
    /** @type {HTMLElement} */ (document.querySelector("#header")),
    html(
      "a",
      { class: "brand", href: "#/", "aria-label": "plyhall" },
      html("img", { src: "page/icon.svg", alt: "" }),
      html("span", {}, "plyhall"),
    ),
    html("nav", {}, links),
    iconButton("settings", "Settings", openSettings),
    html(
      "a",
      { class: "button quiet who", href: linkTo(session.name ? "account" : "sign-in"), "aria-label": who },
      icon("person"),
      html("span", {}, who),
    ),
    html("p", { id: "connection", role: "status" }, warning),
  );
}
