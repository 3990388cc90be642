// The fields that say when a tournament and its rounds start.

/** @import { Child } from "../ui/dom.js" */

import { html } from "../ui/dom.js";
import { field } from "../ui/widgets.js";

/** @type {(settings: Omit<Wire.TournamentSettings, "game">, hasStarted?: boolean) => Child} */
export function scheduleFields({ format = "swiss", starts, rounds, pause, manual }, hasStarted = false) {
  const isArena = format === "arena";
  const pauseField = { name: "pause", type: "number", min: 0, max: 86_400, step: "any", inputmode: "decimal" };
  return html(
    "div",
    { class: "stack", key: format },
    ["swiss", "round-robin"].includes(format) &&
      field(
        "Rounds",
        { name: "rounds", type: "number", min: 1, max: 99, value: rounds, inputmode: "numeric" },
        "Leave it empty to suit the number of players.",
      ),
    !hasStarted &&
      field(
        "Start time",
        { name: "starts", type: "datetime-local", value: starts && localTime(starts) },
        "Leave it empty to start by hand.",
      ),
    isArena
      ? field("Seconds between a player's games", { ...pauseField, value: pause ?? 3, required: true })
      : field(
          "Seconds between rounds",
          { ...pauseField, value: manual ? undefined : (pause ?? 30) },
          "Leave it empty to start each round by hand.",
        ),
  );
}

/** @param {Record<string, string>} values */
export const scheduleFrom = ({ rounds, starts, pause }) => ({
  rounds: rounds ? Number(rounds) : undefined,
  starts: starts ? new Date(starts).getTime() / 1000 : undefined,
  pause: pause ? Number(pause) : undefined,
  manual: !pause,
});

/** @param {number} time Unix time. */
function localTime(time) {
  const offset = 60 * new Date(1000 * time).getTimezoneOffset();
  return new Date(1000 * (time - offset)).toISOString().slice(0, 16);
}
