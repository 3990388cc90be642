// What can be done at a table besides moving: offers, resignation, a hint, a rematch and the record.

/** @import { RemoteTable } from "../net/remote_table.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { MoveInput } from "./move_input.js" */

import { openTable } from "../app/open_table.js";
import { startingTime } from "../net/clocks.js";
import { connection } from "../net/connection.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { saveFile } from "../ui/download.js";
import { icon } from "../ui/icons.js";
import { button, linkTo, note } from "../ui/widgets.js";

/** @type {(name: IconName, label: string, act: () => unknown, isEnabled?: boolean) => Child} */
const action = (name, label, act, isEnabled = true) =>
  button([icon(name), label], act, { class: "quiet", key: label, disabled: !isEnabled });

/** @type {(table: RemoteTable, input: MoveInput, redraw: () => void) => Child} */
export function actionBar(table, input, redraw) {
  const download = table.moves.length > 0 && action("download", "Download", () => downloadRecord(table.id));
  const review =
    table.isOver && download && action("graph", "Review", () => location.assign(linkTo("review", table.id)));
  const actions = table.isPlaying ? playersActions(table, input, redraw) : [review, download];
  return (
    actions.some(Boolean) && html("div", { class: ["actions", table.isPlaying && "many"], key: "actions" }, actions)
  );
}

/**
 * The main things to do next: after a game, while one is adjourned, or before one starts.
 * @type {(table: RemoteTable) => Child}
 */
export function nextSteps(table) {
  const { id, info, seat, state, address } = table;
  if (seat === undefined || table.failure) return null;
  if (info.tournament) return tournamentSteps(table, info.tournament);
  if (state.status === "waiting") {
    const cancel = () => connection.request("abort", address).then(() => location.replace("#/"));
    return button("Cancel", cancel, { key: "cancel" });
  }
  if (state.adjourned && !table.isOver && !state.offers?.some(({ kind }) => kind === "resume")) {
    return button("Resume", () => connection.request("offer", { ...address, kind: "resume" }), { class: "primary" });
  }
  if (!table.isOver || info.match) return null;
  const wasPlayed = info.seats.every(({ taken = true }) => taken);
  return html(
    "div",
    { class: "buttons fill", key: "next" },
    wasPlayed && button([icon("again"), "Rematch"], () => openTable("rematch", { table: id }), { class: "primary" }),
    html("a", { class: "button", href: "#/" }, "New game"),
  );
}

/** @type {(table: RemoteTable, tournament: string) => Child} */
function tournamentSteps({ info, moves, seat, state, address, isOver }, tournament) {
  if (isOver) return html("a", { class: "button primary", href: linkTo("tournament", tournament) }, "Standings");
  const hasAllTime = (state.clocks?.[seat ?? 0] ?? 0) >= startingTime(info.clock ?? {});
  const mayBerserk = info.can_berserk && hasAllTime && !moves.some((move) => move.seat === seat);
  const label = "Berserk: half the time, for an extra point";
  return mayBerserk && button(label, () => connection.request("berserk", address), { key: "berserk" });
}

/** @type {(table: RemoteTable, input: MoveInput, redraw: () => void) => Child[]} */
function playersActions(table, input, redraw) {
  const { info, state, moves, address, isSolo } = table;
  const movers = new Set(moves.map(({ seat }) => seat));
  /** @type {(name: IconName, label: string, kind: Wire.Offer["kind"], isEnabled?: boolean) => Child} */
  const offer = (name, label, kind, isEnabled = true) =>
    info.can_offer?.includes(kind) &&
    action(name, label, () => connection.request("offer", { ...address, kind }), isEnabled && !state.adjourned);
  async function hint() {
    const { move } = await connection.request("hint", address);
    const listed = input.entry?.choices.find((choice) => choice.move === move); // A raise may be of any size.
    if (table.state.turn === state.turn) input.hint = listed ?? { move, label: move, steps: [] };
    redraw();
  }
  const question = info.concessions ? "Resign, and lose all that is at stake?" : "Resign this game?";
  const resign = async () => (await confirmed(question, "Resign")) && connection.request("resign", address);
  const mayAbort = !info.match && !info.tournament && info.seats.some((_, seat) => !movers.has(seat));
  const hasAi = connection.welcome?.games.some(({ name, has_ai }) => has_ai && name === info.game.split(":")[0]);
  return [
    isSolo && hasAi && !info.rated && !info.tournament && action("hint", "Hint", hint, table.isMyTurn),
    offer("undo", "Takeback", "takeback", movers.has(table.seat ?? 0)),
    !info.concessions && offer("draw", "Draw", "draw"),
    info.concessions && action("down", "Concede", () => concede(table, input), table.isMyTurn),
    !isSolo && offer("pause", "Adjourn", "adjourn"),
    mayAbort ? action("close", "Abort", () => connection.request("abort", address)) : action("flag", "Resign", resign),
  ];
}

/** @type {(table: RemoteTable, input: MoveInput) => Promise<void>} */
function concede(table, input) {
  const { turn } = table.state;
  return openDialog("Give up this game?", ({ close }) => {
    /** @param {string} move */
    const send = (move) => () => {
      close();
      if (!table.isMyTurn || table.state.turn !== turn) return;
      input.restart();
      input.type(move);
    };
    return [
      note("Your opponent may decline, and play on for more."),
      table.info.concessions?.map((move) =>
        button(
          move.replace(/^./, (first) => first.toUpperCase()),
          send(move),
        ),
      ),
    ];
  });
}

/**
 * Saves a game in its own format, such as PGN.
 * @param {string} table
 * @param {boolean} annotated Whether to write its review into it.
 */
export async function downloadRecord(table, annotated = false) {
  const { name, text } = await connection.request("get_record_file", { table, annotated });
  saveFile(name, text);
}
