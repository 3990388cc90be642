// Clocks, players, results and events as text. display/formatting.py has the same wording.

const FORFEIT_TEXTS = new Map([
  ["resignation", "resigned"],
  ["time", "ran out of time"],
  ["abandonment", "left the game"],
  ["absence", "did not come"],
  ["crash", "crashed"],
  ["illegal move", "made an illegal move"],
  ["no answer", "did not answer"],
  ["no-show", "did not begin"],
  ["declined", "declined"],
  ["aborted", "called it off"],
]);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const signed = (number, digits = 0) => (number < 0 ? "" : "+") + number.toFixed(digits);

export function playerName(info, seat) {
  const name = info.seats[seat].name ?? "anyone";
  const { owner } = info.seats[seat];
  if (owner) return `${owner}/${name}`;
  return name.replace(/^ai:level=(\d)(,style=|$)/, "AI level $1 ").trim();
}

// With more than two seats, a repeated name is given once with its count.
export function playersText(info) {
  const names = info.seats.map((_, seat) => playerName(info, seat));
  const withCount = (name) => {
    const count = names.filter((each) => each === name).length;
    return count > 1 ? `${name} (x${count})` : name;
  };
  return (names.length > 2 ? [...new Set(names)].map(withCount) : names).join(" vs ");
}

export function gameText({ title, game }) {
  const options = game.split(":")[1];
  return options ? `${title} (${options.replaceAll("=", " ").replaceAll(",", ", ")})` : title;
}

export function termsText(info) {
  const kind = info.match ? `match ${info.match}` : info.rated ? "rated" : "casual";
  return `${gameText(info)}, ${clockText(info.clock)}, ${kind}`;
}

export function clockText(clock) {
  if (!clock) return "no clock";
  const { base = 0, increment = 0, per_move: perMove } = clock;
  if (perMove) return `${perMove}s/move`;
  return base % 60 ? `${base}s+${increment}s` : `${base / 60}+${increment}`;
}

export function timeText(seconds) {
  if (seconds < 10) return `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}`;
  const twoDigits = (number) => `${Math.floor(number) % 60}`.padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const larger = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes)}`;
  return `${larger}:${twoDigits(seconds)}`;
}

export function resultText(info, { reason, scores, by = [], departures = [] }) {
  const causers = by.map((seat) => playerName(info, seat)).join(" and ");
  const why = causers ? `${causers} ${FORFEIT_TEXTS.get(reason) ?? reason}` : reason;
  if (!scores) return `Aborted: ${why}.`;
  const best = Math.max(...scores);
  const winners = [...scores.keys()].filter((seat) => scores[seat] === best);
  if (!best) return `Nobody wins: ${why}.`;
  if (winners.length === scores.length && best === 0.5) return `Draw: ${why}.`;
  const names = winners.map((seat) => `${playerName(info, seat)} (${info.seats[seat].role})`);
  const verdict = `${names.join(" and ")} ${names.length === 1 ? "wins" : "win"}: ${why}.`;
  const places = [...new Set(scores)].sort((one, other) => other - one).slice(1);
  if (places.length < 2 && !departures.length) return verdict;
  const roles = info.seats.map(({ role }, seat) => {
    const cause = departures.find((each) => each.seat === seat)?.reason;
    return cause ? `${role} (${FORFEIT_TEXTS.get(cause) ?? cause})` : role;
  });
  const groups = places.map((place) => roles.filter((_, seat) => scores[seat] === place));
  return `${verdict} Then ${groups.map((group) => group.join(" and ")).join(", ")}.`;
}

// An event as a line of the chat panel. Returns undefined for a move or an unknown event.
export function eventText(info, event) {
  const name = event.seat >= 0 && playerName(info, event.seat);
  switch (event.type) {
    case "said": return `${name}: ${event.text}`;
    case "offered": return `${name} ${event.kind === "draw" ? "offers a" : "asks for a"} ${event.kind}.`;
    case "declined": return `${name} declines the ${event.kind}.`;
    case "left": return `${name} ${FORFEIT_TEXTS.get(event.reason) ?? "left the game"}.`;
    case "took_back": return `${counted(event.plies, "move")} taken back.`;
  }
}

// An evaluation from the first seat's side in a two-seat game, and else from `seat`'s.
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
