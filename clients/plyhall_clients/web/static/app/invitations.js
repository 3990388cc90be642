// Challenges, offers of a rematch and news of tournaments, which reach whatever page is open.

import { playSound } from "../game/sounds.js";
import { connection } from "../net/connection.js";
import { create, html, render } from "../ui/dom.js";
import { playerName, termsText } from "../ui/formatting.js";
import { attempt, toast } from "../ui/toasts.js";
import { button } from "../ui/widgets.js";
import { openTable } from "./open_table.js";
import { addressParts } from "./router.js";

const CALL_MS = 60_000;
const element = create(html("aside", { class: "invitations", "aria-label": "Invitations", "aria-live": "polite" }));
/** @type {Map<string, Wire.Invitation>} */
const invitations = new Map();

export function startInvitations() {
  document.querySelector("main")?.before(element);
  connection.listen((event) => {
    if (event.type === "welcome") {
      invitations.clear(); // Those that are still open are sent again.
    } else if (event.type === "invitation" && event.info.tournament) {
      return callToBoard(event);
    } else if (event.type === "tournament_notice") {
      if (event.kind !== "over") playSound("notice");
      return toast(event.message);
    } else if (event.type === "invitation" && !event.local) {
      invitations.set(event.info.table, event);
      playSound("notice");
    } else if (event.type === "notice" && event.kind === "resume offered") {
      toast(event.message);
    } else return;
    draw();
  });
}

/**
 * Takes a tournament's player to their board. A hidden tab waits to be looked at, so that it
 * cannot take the seat from the one in use, and a projector stays as it is.
 * @param {Wire.Invitation} invitation
 */
function callToBoard({ info: { table }, seat }) {
  if (addressParts()[0] === "projector") return;
  playSound("round");
  const sit = () => attempt(() => openTable("join", { table, seat }));
  if (!document.hidden) sit();
  else document.addEventListener("visibilitychange", sit, { once: true, signal: AbortSignal.timeout(CALL_MS) });
}

/** @param {string} table */
export function dismissInvitation(table) {
  if (invitations.delete(table)) draw();
}

const draw = () => render(element, [...invitations.values()].map(invitationCard));

/** @param {Wire.Invitation} invitation */
function invitationCard({ info, seat, rematch_of: isRematch }) {
  const { table } = info;
  const host = info.seats.findIndex(({ kind, taken = true }) => kind === "user" && taken);
  const who = host < 0 ? "The server" : playerName(info, host);
  /** @param {() => Promise<unknown>} request */
  const answer = (request) => () => {
    dismissInvitation(table);
    return request();
  };
  return html(
    "div",
    { class: "card", key: table },
    html("strong", {}, isRematch ? `${who} offers a rematch` : `${who} challenges you`),
    html("span", { class: "muted" }, `${termsText(info)}. You play ${info.seats[seat].role}.`),
    html(
      "div",
      { class: "buttons fill" },
      button(
        "Decline",
        answer(() => connection.request("abort", { table, seat })),
      ),
      button(
        "Accept",
        answer(() => openTable("join", { table, seat })),
        { class: "primary" },
      ),
    ),
  );
}
