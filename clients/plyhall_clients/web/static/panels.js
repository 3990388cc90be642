// The panels beside the board: seats, evaluation and move list.

import { html, svg } from "./dom.js";
import { playerName, signed, timeText, verdictText } from "./formatting.js";
import { drawPiece, seatClass } from "./pieces.js";
import { CHANCE } from "./remote_table.js";

const LOW_SECONDS = 10;
const DEFAULT_SCORE_SCALE = 400;

export function seatRows(table, { order, isConnected, samples }) {
  const { info, state } = table;
  const clocks = table.clocks(isConnected);
  return order.map((seat) => {
    const gain = state.result?.rating_changes?.[seat];
    const hasLeft = table.leavers.has(seat);
    const remarks = [info.seats[seat].role, hasLeft && "left", gain !== undefined && signed(gain)];
    const sample = samples.has(seat) && drawPiece({ piece: samples.get(seat) }, info.seats, {});
    return html(
      "li",
      { class: [state.to_move === seat && "to-move", hasLeft && "left"] },
      svg("svg", { viewBox: "-.5 -.5 1 1", "aria-hidden": "true" }, sample),
      html("span", { class: "name" }, playerName(info, seat)),
      html("span", { class: "muted" }, remarks.filter(Boolean).join(", ")),
      clocks && html("time", { class: clocks[seat] < LOW_SECONDS && "low" }, timeText(clocks[seat])),
    );
  });
}

// The evaluation bar and line. The bar is the first seat's with two seats, and else the searcher's.
export function evaluationParts(info, searchInfo) {
  if (!searchInfo) return [];
  const { score, depth, win_in: winIn } = searchInfo.evaluation;
  const odds = 10 ** (-score / (info.score_scale ?? DEFAULT_SCORE_SCALE));
  const own = winIn === undefined ? 1 / (1 + odds) : (Math.sign(winIn) + 1) / 2;
  const hasTwoSeats = info.seats.length === 2;
  const share = hasTwoSeats && searchInfo.seat ? 1 - own : own;
  const subject = hasTwoSeats ? 0 : searchInfo.seat;
  const roles = info.seats.map(({ role }) => role);
  const description = `${roles[subject]}'s chances: ${Math.round(100 * share)}%`;
  return [
    svg(
      "svg",
      { class: "bar", viewBox: "0 0 1 1", preserveAspectRatio: "none", role: "img" },
      svg("title", {}, description),
      hasTwoSeats && svg("rect", { class: seatClass(info.seats, 1), width: 1, height: 1 }),
      svg("rect", { class: seatClass(info.seats, subject), width: share.toFixed(3), height: 1 }),
      svg("rect", { class: "divide", x: (share - 0.004).toFixed(3), width: 0.008, height: 1 }),
    ),
    html("strong", {}, verdictText(searchInfo.evaluation, searchInfo.seat, roles)),
    html("span", { class: "muted" }, depth ? ` depth ${depth}` : ""),
    html("div", { class: "muted line" }, (searchInfo.line ?? []).join("   ")),
  ];
}

// A row is one round. Chance's moves go with the move that follows them.
// Two seats get a column each; with more, moves are marked by colour.
export function moveRows({ info: { seats }, moves }, pliesShown, linkToPly) {
  const rows = [];
  let [lastSeat, turn] = [Infinity, []];
  moves.forEach(({ seat, label, move }, index) => {
    const attributes = {
      href: linkToPly(index + 1),
      class: seat === CHANCE && "muted",
      "aria-current": index + 1 === pliesShown && "step",
    };
    turn.push(html("a", attributes, label ?? move), " ");
    if (seat === CHANCE && index + 1 < moves.length) return;
    if (!rows.length || (seat !== CHANCE && seat <= lastSeat)) rows.push([]);
    const owner = seats.length > 2 ? ["owned", seatClass(seats, seat)] : seat === 1 && "second";
    rows.at(-1).push(html("span", { class: seat !== CHANCE && owner }, turn));
    [lastSeat, turn] = [seat, []];
  });
  return rows.map((turns) => html("li", {}, html("div", {}, turns)));
}
