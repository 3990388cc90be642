// The small parts that stand beside a board.

import { html, svg } from "./dom.js";
import { playerName, signed, timeText, verdictText } from "./phrases.js";
import { drawPiece, sideClass } from "./pieces.js";
import { CHANCE } from "./table.js";

const LOW_SECONDS = 10;
const USUAL_SCORE_SCALE = 400;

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

// Between two seats the bar is the first one's chances. Otherwise it is the thinker's.
export function thoughtParts(info, thought) {
  if (!thought) return [];
  const { score, depth, win_in: winIn } = thought.evaluation;
  const odds = 10 ** (-score / (info.score_scale ?? USUAL_SCORE_SCALE));
  const own = winIn === undefined ? 1 / (1 + odds) : (Math.sign(winIn) + 1) / 2;
  const isDuel = info.seats.length === 2;
  const share = isDuel && thought.seat ? 1 - own : own;
  const subject = isDuel ? 0 : thought.seat;
  const description = `${info.seats[subject].role}'s chances: ${Math.round(100 * share)}%`;
  return [
    svg(
      "svg",
      { class: "bar", viewBox: "0 0 1 1", preserveAspectRatio: "none", role: "img" },
      svg("title", {}, description),
      isDuel && svg("rect", { class: sideClass(info.seats, 1), width: 1, height: 1 }),
      svg("rect", { class: sideClass(info.seats, subject), width: share.toFixed(3), height: 1 }),
      svg("rect", { class: "divide", x: (share - 0.004).toFixed(3), width: 0.008, height: 1 }),
    ),
    html("strong", {}, verdictText(info, thought)),
    html("span", { class: "muted" }, depth ? ` depth ${depth}` : ""),
    html("div", { class: "muted line" }, (thought.line ?? []).join("   ")),
  ];
}

// A row is one round. Chance's moves go with the move that follows them.
// Two seats have a column each, and more have their colours.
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
    const owner = seats.length > 2 ? ["owned", sideClass(seats, seat)] : seat === 1 && "second";
    rows.at(-1).push(html("span", { class: seat !== CHANCE && owner }, turn));
    [lastSeat, turn] = [seat, []];
  });
  return rows.map((turns) => html("li", {}, html("div", {}, turns)));
}
