// The players and their clocks, above and below the board.

/** @import { Reading } from "../net/clocks.js" */
/** @import { RemoteTable } from "../net/remote_table.js" */
/** @import { Child } from "../ui/dom.js" */

import { commonestPiece, drawPiece } from "../board/pieces.js";
import { html, svg } from "../ui/dom.js";
import { playerName, readingNote, signed, timeText } from "../ui/formatting.js";
import { linkTo } from "../ui/widgets.js";

/** @typedef {{control: Wire.Clock, shown: Reading}} SeatClock */

/**
 * Whether a clock is red: at a share of the whole, within limits. Main time is no danger if overtime follows.
 * @param {SeatClock} clock
 */
export function isLow({ control: { base = 0, per_move: perMove, period, periods }, shown }) {
  if (period) return Boolean(shown.is_overtime) && shown.seconds < Math.min(period / 3, periods ? 10 : 30);
  return shown.seconds < (perMove ? Math.min(perMove / 3, 3600) : Math.min(Math.max(base / 8, 10), 60));
}

/** @type {(clock: SeatClock) => Child} */
export function clockFace(clock) {
  const note = readingNote(clock.control, clock.shown);
  const time = timeText(clock.shown.seconds);
  return html("time", { role: "timer", class: isLow(clock) && "low" }, time, note && html("small", {}, ` ${note}`));
}

/** @type {(table: RemoteTable, seats: number[], plies: number) => Child} */
export function seatRows(table, seats, plies) {
  const { info, state, moves } = table;
  const clocks = table.clocks(plies);
  const movers = plies < moves.length ? [moves[plies].seat] : table.movers;
  const cells = state.board?.surface === "cards" ? [] : (state.board?.cells ?? []);
  return seats.map((seat) => {
    const { role, name, kind, owner, taken = true } = info.seats[seat];
    const [gain, hasLeft] = [state.result?.rating_changes?.[seat], table.leavers.has(seat)];
    const href = name && kind === "user" && !owner && linkTo("player", name);
    const badge = drawPiece(commonestPiece(cells, info.seats, seat), info.seats, { radius: 0.34 });
    return html(
      "li",
      { key: seat, class: ["seat", movers.includes(seat) && "to-move", (hasLeft || !taken) && "absent"] },
      svg("svg", { class: "badge", viewBox: "-.5 -.5 1 1", "aria-hidden": "true" }, badge),
      html(
        "div",
        {},
        html(href ? "a" : "span", { class: "name", href }, name ? playerName(info, seat) : "Open seat"),
        html(
          "small",
          { class: "muted" },
          [role, seat === table.seat && "you", hasLeft && "left"].filter(Boolean).join(", "),
          gain !== undefined && html("b", { class: gain < 0 ? "loss" : "gain" }, ` ${signed(gain)}`),
        ),
      ),
      clocks && clockFace(clocks[seat]),
    );
  });
}
