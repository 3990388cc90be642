// What a review says beside the board: the verdict, the lines, and what can be done next.

/** @import { Child } from "../ui/dom.js" */
/** @import { Study } from "./study.js" */

import { openTable } from "../app/open_table.js";
import { downloadRecord } from "../game/actions.js";
import { placeText } from "../game/move_numbers.js";
import { computer } from "../lobby/ai_strength.js";
import { connection } from "../net/connection.js";
import { html } from "../ui/dom.js";
import { playerText, resultText, sentence } from "../ui/formatting.js";
import { icon } from "../ui/icons.js";
import { button, note } from "../ui/widgets.js";
import { errorRates } from "./error_rates.js";
import { answerText, mistakeText, movesText, summaryText, worthText } from "./wording.js";

/** @type {(study: Study) => Child} */
export function verdict(study) {
  const { info, reviewed, answer, position, shown, mistake, table } = study;
  if (answer) return html("strong", { class: answer.mark ?? "right" }, answerText(answer));
  if (study.pendingMove && study.isRetrying) return "The AI is looking at your move.";
  if (position.moves) {
    const labels = movesText(position.moves.map(({ label, move }) => label ?? move));
    return `Variation: ${labels}${position.ending ? ` (${position.ending})` : ""}`;
  }
  if (mistake !== null) {
    const [move, { role }] = [reviewed[mistake], info.seats[reviewed[mistake].seat]];
    if (study.isRetrying) return html("strong", {}, `Find a better move for ${role} than ${move.label}.`);
    const [what, cost] = mistakeText(move, role);
    return [html("strong", { class: move.mark }, what), " ", cost];
  }
  if (shown.plies === table.moves.length && table.state.result) return resultText(info, table.state.result);
  return placeText(table.moves, shown.plies);
}

/**
 * The AI's best lines, or else those of a mistake. Each move of a line leads to its position.
 * @type {(study: Study) => Child}
 */
export function lines(study) {
  const { mistake, position } = study;
  /** @type {Child[]} */
  let rows = [];
  if (study.showsLines) {
    const roles = study.info.seats.map(({ role }) => role);
    rows = (position.lines ?? []).map((line) =>
      lineRow(worthText(line, roles), line.labels, (depth) => study.follow(line.moves, depth)),
    );
  } else if (mistake !== null && !study.isRetrying) {
    const { move, best, reply } = study.reviewed[mistake];
    rows = [
      best && lineRow("Better", best.labels, (depth) => study.lookAt(mistake, { line: best.moves, depth })),
      reply &&
        lineRow("Punished by", reply.labels, (depth) =>
          study.lookAt(mistake, { line: [move, ...reply.moves], depth: depth + 1 }),
        ),
    ];
  }
  return html("ul", { class: "lines", key: "lines", "aria-label": "Lines" }, rows);
}

/** @type {(title: string, labels: string[], goInto: (depth: number) => unknown) => Child} */
const lineRow = (title, labels, goInto) =>
  html(
    "li",
    {},
    html("b", {}, title),
    labels.map((label, index) => button(label, () => goInto(index + 1), { class: "quiet" })),
  );

/** @type {(study: Study) => Child} */
export function choices(study) {
  const { mistake, isRetrying, answer, reviewed } = study;
  const hasTried = isRetrying || Boolean(answer);
  const showBest = () => mistake !== null && study.lookAt(mistake, { line: reviewed[mistake].best?.moves, depth: 1 });
  const isOffTheGame = study.place.line.length > 0 && !hasTried;
  return html(
    "div",
    { class: "buttons fill", key: "choices" },
    isRetrying && button("Show me", showBest, { key: "show" }),
    isOffTheGame && button("Back to the game", () => study.backToGame(), { key: "back" }),
    mistake !== null &&
      !hasTried &&
      !isOffTheGame &&
      button("Try again", () => study.lookAt(mistake, { retry: true }), { key: "try" }),
    button("Next mistake", () => study.nextMistake({ retry: hasTried }), {
      class: "primary",
      key: "next",
      disabled: !study.mistakes.length,
    }),
  );
}

/** @type {(study: Study) => Child} */
export function actions(study) {
  const game = connection.welcome?.games.find(({ name }) => name === study.info.game.split(":")[0]);
  const mayPlayOn = study.position.to_move !== undefined && !game?.hidden_information;
  return html(
    "div",
    { class: "actions many", key: "actions" },
    button([icon("hint"), "Best lines"], () => study.toggleLines(), {
      class: "quiet",
      "aria-pressed": `${study.wantsLines}`,
      disabled: study.isRetrying,
    }),
    button([icon("forward"), "Play on from here"], () => playOn(study, game), { class: "quiet", disabled: !mayPlayOn }),
    button([icon("download"), "Download"], () => downloadRecord(study.table.id, Boolean(study.summary)), {
      class: "quiet",
    }),
  );
}

/** @type {(study: Study) => Child} */
export function progress({ summary, failure, reviewed, table }) {
  if (failure) return note(sentence(`no review: ${failure}`));
  return !summary && html("progress", { max: table.moves.length, value: reviewed.length, "aria-label": "Reviewing" });
}

/** @type {(study: Study, seat: number) => Child} */
export function playerRow({ info, summary }, seat) {
  const own = summary?.[seat];
  return html(
    "li",
    { class: "seat", key: seat },
    html(
      "div",
      {},
      html("span", { class: "name" }, playerText(info, seat)),
      own && html("small", { class: "muted" }, summaryText(own)),
    ),
    own &&
      (errorRates(own) ??
        html("span", { class: "accuracy" }, html("b", {}, `${Math.round(own.accuracy)}%`), " accuracy")),
  );
}

/**
 * The visitor keeps their seat, and their opponent if it was the AI. One who had no seat takes the mover's.
 * @type {(study: Study, game: Wire.GameInfo | undefined) => Promise<void>}
 */
function playOn({ info, ownSeat, seat: mover, shownMoves }, game) {
  const name = info.seats.find(({ kind, owner }) => kind === "ai" && !owner)?.name ?? "";
  const [, setting, value, style] = /^ai:(level|elo)=(\d+)(?:,style=([^,]+))?/.exec(name) ?? [];
  const same = /** @type {Wire.PlayerRequest} */ ({ kind: "ai", [setting]: Number(value), style });
  const opponent = setting ? same : computer(game);
  return openTable("create", {
    game: info.game,
    seats: info.seats.map((_, seat) => (seat === (ownSeat < 0 ? mover : ownSeat) ? { kind: "me" } : opponent)),
    position: info.start,
    moves: shownMoves.map(({ move }) => move),
  });
}
