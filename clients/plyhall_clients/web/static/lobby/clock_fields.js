// The clocks that a form offers, and the fields for those that the user spells out.

/** @import { Child } from "../ui/dom.js" */

import { NO_MAIN_TIME } from "../net/clocks.js";
import { html } from "../ui/dom.js";
import { choice, field } from "../ui/widgets.js";

const DAY = 86_400;
/**
 * A seek is paired only with the same clock, so the terminal's lobby offers these minutes too.
 * @type {Record<string, Wire.Clock | undefined>}
 */
const CLOCKS = {
  None: undefined,
  "1+0": { base: 60 },
  "3+2": { base: 180, increment: 2 },
  "5+3": { base: 300, increment: 3 },
  "10+5": { base: 600, increment: 5 },
  "15+10": { base: 900, increment: 10 },
  "1 day": { per_move: DAY },
  "3 days": { per_move: 3 * DAY },
  "7 days": { per_move: 7 * DAY },
  "Byo-yomi": undefined,
  Canadian: undefined,
  Delay: undefined,
  Other: undefined,
};

/** @type {Record<string, [label: string, attributes: Record<string, string | number>][] | undefined>} */
const FIELDS = {
  "Byo-yomi": [
    ["Minutes each", { name: "minutes", value: 10, min: 0, max: 1440 }],
    ["Periods", { name: "periods", value: 5, min: 1, max: 100, step: 1 }],
    ["Seconds a period", { name: "period", value: 30, min: 1, max: 3600 }],
  ],
  Canadian: [
    ["Minutes each", { name: "minutes", value: 10, min: 0, max: 1440 }],
    ["Moves a period", { name: "periodMoves", value: 25, min: 1, max: 100, step: 1 }],
    ["Minutes a period", { name: "periodMinutes", value: 5, min: 0.1, max: 60 }],
  ],
  Delay: [
    ["Minutes each", { name: "minutes", value: 5, min: 0.1, max: 1440 }],
    ["Delay in seconds", { name: "delay", value: 12, min: 0, max: 3600 }],
  ],
  Other: [
    ["Minutes each", { name: "minutes", value: 20, min: 0.1, max: 1440 }],
    ["Increment in seconds", { name: "increment", value: 10, min: 0, max: 3600 }],
  ],
};

/**
 * The row of clocks, and the fields of the chosen one.
 * @type {(clock: string, choose: (clock: string) => void) => Child}
 */
export function clockFields(clock, choose) {
  const number = { type: "number", required: true, step: "any", inputmode: "decimal" };
  const fields = FIELDS[clock]?.map(([label, attributes]) => field(label, { ...number, ...attributes }));
  /** @param {string} chosen */
  function chooseAndReveal(chosen) {
    choose(chosen);
    // On a phone the fields would appear behind the form's button.
    requestAnimationFrame(() => document.querySelector(".clock-fields")?.scrollIntoView({ block: "nearest" }));
  }
  /** @type {[string, string][]} */
  const options = Object.keys(CLOCKS).map((label) => [label, label]);
  return [
    choice("Clock", options, clock, chooseAndReveal),
    fields && html("div", { class: "inline clock-fields", key: `clock ${clock}` }, fields),
  ];
}

/** @type {(clock: string, values: Record<string, string>) => Wire.Clock | undefined} */
export function clockFrom(clock, { minutes, increment, periods, period, periodMoves, periodMinutes, delay }) {
  if (!minutes) return CLOCKS[clock];
  const base = 60 * Number(minutes) || NO_MAIN_TIME;
  if (periods) return { base, periods: Number(periods), period: Number(period) };
  if (periodMoves) return { base, period_moves: Number(periodMoves), period: 60 * Number(periodMinutes) };
  return delay ? { base, delay: Number(delay) } : { base, increment: Number(increment) };
}
