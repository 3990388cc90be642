// The players and their clocks, above and below the board.

/** @import { RemoteTable } from "../net/remote_table.js" */
/** @import { Child } from "../ui/dom.js" */

import { commonestPiece, drawPiece } from "../board/pieces.js";
import { html, svg } from "../ui/dom.js";
import { playerName, signed, timeText } from "../ui/formatting.js";
import { linkTo } from "../ui/widgets.js";

/**
 * The time at which a clock turns red: a share of the whole, within limits.
 * @param {Wire.TableInfo} info
 */
export const lowSeconds = ({ clock }) =>
  clock?.per_move ? Math.min(clock.per_move / 3, 3600) : Math.min(Math.max((clock?.base ?? 0) / 8, 10), 60);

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
      clocks &&
        html("time", { role: "timer", class: clocks[seat] < lowSeconds(info) && "low" }, timeText(clocks[seat])),
    );
  });
}
