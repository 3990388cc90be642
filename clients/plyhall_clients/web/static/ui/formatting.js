// Clocks, players, results and events as text. display/formatting.py has the same wording.

const FORFEIT_TEXTS = new Map([
  ["resignation", "resigned"],
  ["time", "ran out of time"],
  ["abandonment", "left the game"],
  ["ban", "was banned"],
  ["absence", "did not come"],
  ["crash", "crashed"],
  ["broken", "could not be run"],
  ["illegal move", "made an illegal move"],
  ["no answer", "did not answer"],
  ["no-show", "did not begin"],
  ["removal", "was removed"],
  ["declined", "declined"],
  ["aborted", "called it off"],
]);

/** @type {Record<Wire.Offer["kind"], [string, string]>} How each kind is made, and declined. */
const OFFER_TEXTS = {
  draw: ["offers a draw", "declines the draw"],
  takeback: ["asks for a takeback", "declines the takeback"],
  adjourn: ["asks to adjourn", "would rather play on"],
  resume: ["asks to resume", "will not resume now"],
};
const DAY = 86_400;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
/** @type {(number: number, digits?: number) => string} */
export const signed = (number, digits = 0) => (number < 0 ? "" : "+") + number.toFixed(digits);

/** A server's message, which begins in lower case, as a sentence. @param {string} message */
export const sentence = (message) => message.replace(/^./, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");

/** @param {number} time Unix time. */
export const dateText = (time) => new Date(1000 * time).toLocaleDateString(undefined, { dateStyle: "medium" });

/** @type {(name: string, displayName?: string) => string} */
export const accountName = (name, displayName) =>
  displayName
    ? `${displayName} (${name})`
    : name
        .replace(/^ai:level=(\d)(,style=|$)/, "AI level $1 ")
        .replace(/^ai:elo=(\d+)(,style=|$)/, "AI rated $1 ")
        .trim();

/** @type {(info: Wire.TableInfo, seat: number) => string} */
export function playerName(info, seat) {
  const { name = "anyone", owner, display_name: displayName } = info.seats[seat];
  return owner ? `${owner}/${name}` : accountName(name, displayName);
}

/**
 * With more than two seats, a repeated name is given once with its count.
 * @param {Wire.TableInfo} info
 */
export function playersText(info) {
  const names = info.seats.map((_, seat) => playerName(info, seat));
  /** @param {string} name */
  const withCount = (name) => {
    const count = names.filter((each) => each === name).length;
    return count > 1 ? `${name} (x${count})` : name;
  };
  return (names.length > 2 ? [...new Set(names)].map(withCount) : names).join(" vs ");
}

/** @param {{title: string, game: string}} info */
export function gameText({ title, game }) {
  const options = game.split(":")[1]?.replace(/=true(?=,|$)/g, "");
  return options ? `${title} (${options.replaceAll("=", " ").replaceAll(",", ", ")})` : title;
}

/** @type {(spec: string, games: Wire.GameInfo[]) => string} */
export const specText = (spec, games) =>
  gameText({ game: spec, title: games.find(({ name }) => name === spec.split(":")[0])?.title ?? spec.split(":")[0] });

/** @param {Wire.TableInfo} info */
export function termsText(info) {
  const kind = info.match ? `match ${info.match}` : info.rated ? "rated" : "casual";
  return `${gameText(info)}, ${clockText(info.clock)}, ${kind}${info.tournament ? `, in ${info.tournament}` : ""}`;
}

/** @type {(clock?: Wire.Clock) => string} */
export function clockText(clock) {
  if (!clock) return "no clock";
  const { base = 0, increment = 0, per_move: perMove } = clock;
  if (perMove) return perMove < DAY ? `${perMove}s/move` : `${perMove / DAY}d/move`;
  if (clock.moves) return `${clock.moves}/${clockText({ ...clock, moves: 0 })}`;
  const seconds = clock.period ? Number(base.toFixed(2)) : base; // `NO_MAIN_TIME` is shown as 0.
  const [main, unit] = seconds % 60 ? [`${seconds}s`, "s"] : [`${seconds / 60}`, ""];
  if (clock.period) return `${main}+${overtimeText(clock)}${clock.periods ? unit : ""}`;
  return clock.delay ? `${main} d${clock.delay}${unit}` : `${main}+${increment}${unit}`;
}

/** @param {Wire.Clock} clock */
const overtimeText = ({ periods, period = 0, period_moves: moves }) =>
  periods ? `${periods}x${period}` : `${moves}/${period % 60 ? `${period}s` : `${period / 60}m`}`;

/**
 * What stands beside a clock's time: the overtime to come or left, or the delay.
 * @type {(clock: Wire.Clock, shown: import("../net/clocks.js").Reading) => string}
 */
export function readingNote(clock, { is_overtime: isOvertime, periods = 0, period_moves: moves = 0, delay = 0 }) {
  if (clock.delay) return `delay ${Math.ceil(Number(delay.toFixed(3)))}`;
  if (!isOvertime) return clock.period ? `+${overtimeText(clock)}` : "";
  return clock.periods ? counted(periods, "period") : counted(moves, "move");
}

/** @param {number} seconds */
export function timeText(seconds) {
  if (seconds >= DAY) return `${Math.floor(seconds / DAY)}d ${Math.floor((seconds % DAY) / 3600)}h`;
  if (seconds < 10) return `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}`;
  /** @param {number} number */
  const twoDigits = (number) => `${Math.floor(number) % 60}`.padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const larger = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes)}`;
  return `${larger}:${twoDigits(seconds)}`;
}

/**
 * `names` take the place of the seats' roles, where a board shows no roles.
 * @type {(info: Wire.TableInfo, result: Wire.Result, names?: string[]) => string}
 */
export function resultText(info, result, names) {
  const notes = (result.fallbacks ?? []).map((count, seat) =>
    count ? ` ${playerText(info, seat)} could not search ${counted(count, "move")}, and played at random.` : "",
  );
  return outcomeText(info, result, names) + notes.join("");
}

/** @type {(info: Wire.TableInfo, seat: number) => string} */
export function playerText(info, seat) {
  const [name, { role, display_name: displayName }] = [playerName(info, seat), info.seats[seat]];
  return displayName ? `${name.slice(0, -1)}, ${role})` : `${name} (${role})`;
}

/**
 * Who is to move, for a viewer who is not.
 * @type {(info: Wire.TableInfo, update: Wire.Update) => string}
 */
export function waitingText(info, { to_move: mover, waiting_for: waiting, submitted }) {
  if (mover === undefined) return "Chance is to move.";
  if (!waiting) return `${playerName(info, mover)} is to move.`;
  const names = waiting.map((seat) => playerName(info, seat)).join(" and ");
  return `${submitted ? `You chose ${submitted}. ` : ""}Waiting for ${names} to choose.`;
}

/** @type {(info: Wire.TableInfo, result: Wire.Result, names?: string[]) => string} */
function outcomeText(info, { reason, detail, scores, by = [], departures = [] }, names) {
  const causers = by.map((seat) => playerName(info, seat)).join(" and ");
  let why = causers ? `${causers} ${FORFEIT_TEXTS.get(reason) ?? reason}` : reason;
  if (reason === "declined" && detail) why += ` (${detail})`;
  if (!scores) return `${causers && info.tournament ? "Forfeit" : "Aborted"}: ${why}.`;
  const best = Math.max(...scores);
  const winners = [...scores.keys()].filter((seat) => scores[seat] === best);
  if (!best) return `Nobody wins: ${why}.`;
  if (winners.length === scores.length && best === 0.5) return `Draw: ${why}.`;
  const who = winners.map((seat) => names?.[seat] ?? playerText(info, seat));
  const verdict = `${who.join(" and ")} ${who.length === 1 ? "wins" : "win"}: ${why}.`;
  const places = [...new Set(scores)].sort((one, other) => other - one).slice(1);
  if (places.length < 2 && !departures.length) return verdict;
  const roles = info.seats.map((holder, seat) => {
    const role = names?.[seat] ?? holder.role;
    const cause = departures.find((each) => each.seat === seat)?.reason;
    return cause ? `${role} (${FORFEIT_TEXTS.get(cause) ?? cause})` : role;
  });
  const groups = places.map((place) => roles.filter((_, seat) => scores[seat] === place));
  return `${verdict} Then ${groups.map((group) => group.join(" and ")).join(", ")}.`;
}

/** @type {(name: string, kind: Wire.Offer["kind"]) => string} */
export const offerText = (name, kind) => `${name} ${OFFER_TEXTS[kind][0]}.`;

/**
 * An event as a line of the chat panel. An ordinary move or an unknown event has none.
 * @type {(info: Wire.TableInfo, event: NonNullable<Wire.Update["events"]>[number]) => string | undefined}
 */
export function eventText(info, event) {
  const name = "seat" in event && event.seat >= 0 ? playerName(info, event.seat) : "";
  switch (event.type) {
    case "moved":
      return event.fallback ? `${name} could not search, and plays ${event.label ?? event.move} at random.` : undefined;
    case "said":
      return `${name}: ${event.text}`;
    case "offered":
      return offerText(name, event.kind);
    case "declined":
      return `${name} ${OFFER_TEXTS[event.kind][1]}.`;
    case "left":
      return `${name} ${FORFEIT_TEXTS.get(event.reason) ?? "left the game"}.`;
    case "took_back":
      return `${counted(event.plies, "move")} taken back.`;
  }
}

/**
 * An evaluation from the first seat's side in a two-seat game, and else from `seat`'s.
 * @type {(evaluation: Wire.Evaluation, seat: number, roles: string[]) => string}
 */
export function verdictText({ score, win_in: winIn }, seat, roles) {
  const role = roles[seat];
  const hasTwoSeats = roles.length === 2;
  if (winIn === undefined) {
    return hasTwoSeats ? signed((seat ? -score : score) / 100, 2) : `${role} ${signed(score / 100, 2)}`;
  }
  if (winIn === 0) return "drawn";
  const moves = Math.ceil(Math.abs(winIn) / roles.length);
  if (winIn > 0) return `${role} wins in ${moves}`;
  return hasTwoSeats ? `${roles[1 - seat]} wins in ${moves}` : `${role} loses in ${moves}`;
}
