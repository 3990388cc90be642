// The panels beside the board: evaluation, move list and chat.

/** @import { RemoteTable } from "../net/remote_table.js" */
/** @import { Child } from "../ui/dom.js" */

import { session } from "../app/session.js";
import { seatClass } from "../board/pieces.js";
import { conductButton } from "../conduct/player_dialog.js";
import { connection } from "../net/connection.js";
import { CHANCE } from "../net/remote_table.js";
import { html, svg } from "../ui/dom.js";
import { verdictText } from "../ui/formatting.js";
import { icon } from "../ui/icons.js";
import { form, iconButton, linkTo } from "../ui/widgets.js";
import { isRollBeforePlay } from "./move_numbers.js";

const DEFAULT_SCORE_SCALE = 400;
/** @type {Record<string, number | undefined>} */
export const STEP_KEYS = { Home: -Infinity, ArrowLeft: -1, ArrowRight: 1, End: Infinity };

/**
 * The evaluation's bar and line. The bar is the first seat's with two seats, and else the searcher's.
 * @type {(table: RemoteTable, plies: number) => Child}
 */
export function evaluationPanel(table, plies) {
  const [{ info }, searchInfo] = [table, table.searchInfo(plies)];
  if (!searchInfo) return null;
  const { score, depth, win_in: winIn } = searchInfo.evaluation;
  const odds = 10 ** (-score / (info.score_scale ?? DEFAULT_SCORE_SCALE));
  const own = winIn === undefined ? 1 / (1 + odds) : (Math.sign(winIn) + 1) / 2;
  const hasTwoSeats = info.seats.length === 2;
  const share = hasTwoSeats && searchInfo.seat ? 1 - own : own;
  const subject = hasTwoSeats ? 0 : searchInfo.seat;
  const roles = info.seats.map(({ role }) => role);
  return html(
    "div",
    { class: "evaluation", key: "evaluation" },
    svg(
      "svg",
      { class: "bar", viewBox: "0 0 1 1", preserveAspectRatio: "none", role: "img" },
      svg("title", {}, `${roles[subject]}'s chances: ${Math.round(100 * share)}%`),
      hasTwoSeats && svg("rect", { class: seatClass(info.seats, 1), width: 1, height: 1 }),
      svg("rect", { class: seatClass(info.seats, subject), width: share.toFixed(3), height: 1 }),
    ),
    html("strong", {}, verdictText(searchInfo.evaluation, searchInfo.seat, roles)),
    html("span", { class: "muted" }, depth ? ` depth ${depth}  ` : "  ", (searchInfo.line ?? []).join("  ")),
  );
}

/**
 * A row is one round. Chance's moves go with the move that follows them. Two seats get a column
 * each; with more, moves are marked by colour.
 * @type {(table: RemoteTable, pliesShown: number, options?: {page?: string, marks?: Child[]}) => Child}
 */
export function moveRows({ id, info: { seats }, moves }, pliesShown, { page = "table", marks = [] } = {}) {
  /** @type {Child[][]} */
  const rows = [];
  /** @type {Child[]} */
  let turn = [];
  let lastSeat = Infinity;
  moves.forEach(({ seat, label, move }, index) => {
    const attributes = {
      href: linkTo(page, id, index + 1),
      class: seat === CHANCE && "muted",
      "aria-current": index + 1 === pliesShown && "step",
    };
    // The dice imply a choice to roll them, so it is listed only if it is marked or chosen.
    const rolls = isRollBeforePlay(moves, index);
    if (!rolls || marks[index] || index + 1 === pliesShown)
      turn.push(html("a", attributes, label ?? move, marks[index]));
    if (rolls || (seat === CHANCE && index + 1 < moves.length)) return;
    if (!rows.length || (seat !== CHANCE && seat <= lastSeat)) rows.push([]);
    const owner = seats.length > 2 ? ["owned", seatClass(seats, seat)] : seat === 1 && "second";
    rows[rows.length - 1].push(html("span", { class: seat !== CHANCE && owner }, turn));
    [lastSeat, turn] = [seat, []];
  });
  return rows.map((turns) => html("li", {}, html("div", {}, turns)));
}

/**
 * The handler of clicks in a list of `moveRows`.
 * @type {(goTo: (plies: number) => unknown) => (event: MouseEvent) => void}
 */
export const onMoveClicked = (goTo) => (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  goTo(Number(link.hash.split("/").at(-1)));
};

/** @type {(step: (change: number) => unknown) => Child} */
export const stepButtons = (step) => [
  iconButton("first", "The start", () => step(-Infinity)),
  iconButton("back", "One move back", () => step(-1)),
  iconButton("forward", "One move on", () => step(1)),
  iconButton("last", "The latest move", () => step(Infinity)),
];

/** @param {Wire.Board} board */
export const notesOf = ({ notes }) => notes && html("div", { class: "notes", key: "notes" }, notes.join("\n"));

/** @type {(table: RemoteTable) => Child} */
export function chatPanel(table) {
  const lines = table.chat.map(({ text, isChat }) => html("li", { class: !isChat && "muted" }, text));
  /** @type {(values: Record<string, string>, element: HTMLFormElement) => Promise<void>} */
  async function say({ text }, element) {
    await connection.request("say", { ...table.address, text });
    element.reset();
  }
  const maySpeak = table.seat === undefined ? session.name && !table.isOver : !table.isSolo;
  const label = table.seat === undefined ? "Chat with the spectators" : "Chat";
  if (!maySpeak && !lines.length) return null;
  return html(
    "div",
    { class: "chat card", key: "chat" },
    html("div", { role: "log", "aria-label": "Chat so far", tabindex: 0 }, html("ul", {}, lines)),
    maySpeak &&
      form(
        say,
        { class: "inline" },
        html("input", { name: "text", required: true, autocomplete: "off", placeholder: label, "aria-label": label }),
        html("button", { class: "quiet square", "aria-label": "Send" }, icon("send")),
      ),
    table.seat !== undefined && conductButtons(table),
  );
}

/** @type {(table: RemoteTable) => Child} */
function conductButtons({ id, info }) {
  const buttons = info.seats
    .map(({ kind, name }) => kind === "user" && name && conductButton(name, `Mute or report ${name}`, id))
    .filter(Boolean);
  return buttons.length > 2 ? html("details", {}, html("summary", {}, "Mute or report"), buttons) : buttons;
}
