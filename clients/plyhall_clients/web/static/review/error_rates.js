// A player's error rates, in a game that is played for a stake.

/** @import { Child } from "../ui/dom.js" */

import { html } from "../ui/dom.js";

const RATE = "Thousandths of equity lost for each decision";

/** @type {(label: string, title: string, rates: (Wire.ErrorRate | undefined)[], scale: number) => Child} */
function figure(label, title, rates, scale) {
  const lost = rates.reduce((sum, rate) => sum + (rate?.equity_loss ?? 0), 0);
  const decisions = rates.reduce((sum, rate) => sum + (rate?.decisions ?? 0), 0);
  if (!decisions) return null;
  const value = (scale * lost) / decisions;
  return html("span", { class: "accuracy", title }, html("b", {}, value.toFixed(value < 100 ? 1 : 0)), ` ${label}`);
}

/** @type {(summary: Wire.SeatSummary) => Child} */
export function errorRates({ play_errors, cube_errors }) {
  if (!play_errors && !cube_errors) return null;
  return html(
    "span",
    { class: "error-rates" },
    figure("play error", RATE, [play_errors], 1000),
    figure("cube error", RATE, [cube_errors], 1000),
    figure("PR", "Performance rating: half the overall error rate", [play_errors, cube_errors], 500),
  );
}
