// A tournament as text. display/tournament_report.py has the same wording.

import { clockText, counted, gameText, sentence, timeText } from "../ui/formatting.js";

/** @param {Wire.TournamentSettings} settings */
function formatText({ format = "swiss", rounds, minutes }) {
  if (format === "arena") return minutes ? `arena of ${Number(minutes.toPrecision(4))} minutes` : "ladder";
  const name = { swiss: "Swiss", "round-robin": "round robin", knockout: "knockout" }[format];
  return rounds ? `${name} of ${counted(rounds, "round")}` : name;
}

/** @param {Wire.TournamentInfo} info */
export function tournamentTerms({ title, settings }) {
  const kind = settings.over_the_board ? "over the board" : settings.rated ? "rated" : "casual";
  return `${gameText({ title, game: settings.game })}, ${formatText(settings)}, ${clockText(settings.clock)}, ${kind}`;
}

/**
 * What is happening, `elapsed` seconds after the server said so.
 * @type {(info: Wire.TournamentInfo, elapsed?: number) => string}
 */
export function progressText(info, elapsed = 0) {
  const { status, round = 0, games_playing: games = 0, seconds_left: seconds } = info;
  const note = sentence(info.note ?? "");
  const left = Math.max(0, Math.ceil((seconds ?? 0) - elapsed));
  const wait = left < 60 ? `${left} s` : timeText(left);
  if (status === "over") return `It is over. ${note}`.trim();
  if (status === "open") {
    if (seconds === undefined) return "An organiser will start it.";
    return left ? `It starts in ${wait}.` : "It starts once enough players have joined.";
  }
  const playing = `${counted(games, "game")} in progress`;
  if (info.settings.format === "arena")
    return seconds === undefined ? `${playing}.` : `${playing}. It ends in ${wait}.`;
  if (games) return `Round ${round}: ${playing}.`;
  if (seconds === undefined) return note || `Round ${round + 1} starts on an organiser's word.`;
  return left ? `Round ${round + 1} starts in ${wait}.` : `Round ${round + 1} is being paired.`;
}

/** @type {Record<string, string | undefined>} */
const STATUS_TEXTS = {
  withdrawn: "You have withdrawn.",
  absent: "You missed a game, and are not paired until you say that you are back.",
  removed: "You were removed.",
};

/**
 * Where the visitor stands.
 * @param {Wire.TournamentReport} report
 */
export function ownText({ info, own, own_game: game, next_games: coming = [] }) {
  if (!own) return info.status === "over" ? "" : "You have not joined.";
  const place = `Your place is ${own.rank} of ${info.players}, with ${counted(own.points, "point")}.`;
  if (info.status === "over") return place;
  const byes = own.byes?.length ? ` You have a bye in round ${own.byes.join(" and ")}.` : "";
  if (game && !game.scores) return `You play in game ${game.number}: ${game.players.join(" - ")}.${byes}`;
  const next = coming.find(({ players, result }) => players.includes(own.name) && !result);
  const outlook = next ? ` As things stand, your next game is ${next.players.join(" - ")}.` : "";
  return STATUS_TEXTS[own.status] ?? (info.round ? place : "You have joined.") + byes + outlook;
}
