// Says how the game stands, and offers whatever the visitor is asked to decide.

/** @import { RemoteTable } from "../net/remote_table.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { MoveInput, Playable } from "./move_input.js" */

import { openTable } from "../app/open_table.js";
import { session } from "../app/session.js";
import { drawPiece, pieceName, promoted } from "../board/pieces.js";
import { connection } from "../net/connection.js";
import { CHANCE, ownSeat } from "../net/remote_table.js";
import { html, svg } from "../ui/dom.js";
import { offerText, playerName, resultText, sentence, waitingText } from "../ui/formatting.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toasts.js";
import { button, form } from "../ui/widgets.js";
import { placeText } from "./move_numbers.js";

const MAX_MOVES_TOLD = 4;

/** @type {(table: RemoteTable, input: MoveInput, plies: number) => Child} */
export function statusText(table, input, plies) {
  const { info, moves, state, failure } = table;
  if (failure) return failure.code === "displaced" ? "This game is open somewhere else." : sentence(failure.message);
  if (plies < moves.length) return placeText(moves, plies);
  if (state.result) return html("strong", {}, resultText(info, state.result));
  if (state.status === "waiting") return "Waiting for the seats to be taken.";
  if (state.adjourned) return "The game is adjourned. It goes on when every player is here and agrees to resume.";
  if (table.isMyTurn) return [html("strong", {}, "Your move."), " ", turnRemark(table, input)];
  if (table.pendingMove) return connection.isUp ? "Sending the move." : "The move will be sent once you are online.";
  const waiting = waitingText(info, state);
  return input.hasPremove ? `${waiting} Your premove is set.` : waiting;
}

/**
 * The hint, or else the opponent's last turn, which a screen reader or a card game shows nowhere else.
 * A turn may have several moves: in Go, the marks that were changed before an `accept`.
 * @type {(table: RemoteTable, input: MoveInput) => Child}
 */
function turnRemark({ info, moves, seat, state }, { hint }) {
  if (hint) return `Try ${hint.label}.`;
  if (state.waiting_for) return "It is unseen until all have chosen.";
  const last = moves.findLastIndex((move) => move.seat !== CHANCE);
  const mover = moves[last]?.seat ?? seat;
  if (mover === undefined || mover === seat) return null;
  const first = 1 + moves.findLastIndex((move, index) => index < last && move.seat !== mover);
  const labels = moves.slice(first, last + 1).map(({ label, move }) => label ?? move);
  const earlier = labels.length > MAX_MOVES_TOLD ? "..., " : "";
  return `${info.seats[mover].role} played ${earlier}${labels.slice(-MAX_MOVES_TOLD).join(", ")}.`;
}

/**
 * Buttons for the moves that are not made on the board, and for confirming one that is.
 * @type {(table: Playable, input: MoveInput) => Child}
 */
export function moveButtons(table, input) {
  const { entry, unconfirmed } = input;
  if (!entry || !table.isMyTurn) return null;
  const isUnderway = unconfirmed || entry.steps.length > 1;
  const buttons = isUnderway
    ? [
        button([icon("undo"), "Undo"], () => input.undo(), { key: "undo" }),
        unconfirmed &&
          button([icon("check"), `Play ${unconfirmed.label}`], () => input.play(unconfirmed), { class: "primary" }),
      ]
    : entry.offBoardMoves.map((choice, _, { length }) => {
        const classes = ["word", length === entry.choices.length && "primary", choice === input.hint && "hinted"];
        return button(choice.label, () => input.play(choice), { key: choice.move, class: classes });
      });
  return buttons.length > 0 && html("div", { class: "buttons fill move-buttons", key: "moves" }, buttons);
}

/**
 * The choice among moves that the board cannot tell apart, such as promotions. It lies over the board.
 * @type {(table: Playable, input: MoveInput) => Child}
 */
export function moveMenu(table, input) {
  const { entry } = input;
  if (!entry || !table.isMyTurn || !entry.menu.length) return null;
  const [{ seats }, { piece }] = [table.info, entry.cellFor(entry.steps[0])];
  const options = entry.menu.map((choice) => {
    const figure = piece && promoted(piece, choice.steps[choice.steps.length - 1]);
    if (!figure) return button(choice.label, () => input.play(choice));
    const picture = svg("svg", { viewBox: "-.5 -.5 1 1" }, drawPiece(figure, seats, { radius: 0.4 }));
    const label = `${choice.label}, ${pieceName(figure, seats)}`;
    return button(picture, () => input.play(choice), { class: "figure", "aria-label": label });
  });
  // Not a click, which the tap that opened the menu would bring after it.
  /** @param {Event} event */
  const onpointerdown = (event) => event.target === event.currentTarget && input.cancel();
  const menu = html("div", { role: "group", "aria-label": "Choose the move" }, options);
  return html("div", { class: "over-board move-menu", key: "menu", onpointerdown }, menu);
}

/**
 * Offers that wait for an answer, a free seat, or a seat that another device has taken.
 * @type {(table: RemoteTable) => Child}
 */
export function questions(table) {
  const { info, state, seat, address } = table;
  if (table.failure) return button("Play here", () => table.catchUp(), { class: "primary", key: "back" });
  if (seat === undefined) {
    const isFree = state.status === "waiting" && (ownSeat(info) >= 0 || info.seats.some(({ name }) => !name));
    return isFree && button("Take the seat", () => sitDown(table), { class: "primary", key: "sit" });
  }
  return (table.isPlaying ? (state.offers ?? []) : []).map(({ kind, seats }) => {
    if (seats.includes(seat)) return html("p", { class: "muted", key: kind }, "Your offer is waiting for an answer.");
    /** @param {boolean} accept */
    const answer = (accept) => () => connection.request("answer", { ...address, kind, accept });
    return html(
      "div",
      { class: "offer", key: kind, role: "alert" },
      html("span", {}, offerText(playerName(info, seats[0]), kind)),
      html(
        "div",
        { class: "buttons" },
        button("Decline", answer(false)),
        button("Accept", answer(true), { class: "primary" }),
      ),
    );
  });
}

/** @param {RemoteTable} watched */
async function sitDown(watched) {
  await session.ensureName();
  connection.request("leave", { table: watched.id }); // Or a player would count as a spectator too.
  await openTable("join", { table: watched.id }).catch((error) => {
    watched.catchUp();
    throw error;
  });
}

/** @type {(table: Playable, input: MoveInput) => Child} */
export function typedMove(table, input) {
  if (!table.isPlaying) return null;
  /** @type {(values: Record<string, string>, element: HTMLFormElement) => void} */
  function send({ move }, element) {
    if (!move.trim()) return;
    if (!table.isMyTurn) return toast("It is not your turn.");
    input.type(move.trim());
    element.reset();
  }
  return form(
    send,
    { class: "typed-move", key: "typed" },
    html("input", {
      name: "move",
      maxlength: 200,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      enterkeyhint: "send",
      "aria-label": "Type a move",
      placeholder: "Type a move",
      title: table.info.move_help,
    }),
  );
}
