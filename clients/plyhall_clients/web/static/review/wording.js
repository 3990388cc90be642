// A review in words. display/review_text.py has the same wording.

import { counted, signed, verdictText } from "../ui/formatting.js";

export const SYMBOLS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
export const KINDS = { inaccuracy: "an inaccuracy", mistake: "a mistake", blunder: "a blunder" };

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {string[]} labels */
export const movesText = (labels) => labels.join(labels.some((label) => label.includes(" ")) ? ", " : " ");

/**
 * An equity is the mover's, as in a mistake's text. An evaluation is the first seat's.
 * @type {(line: Wire.BestLine, roles: string[]) => string}
 */
export const worthText = ({ equity, evaluation, seat }, roles) =>
  equity ? signed(equity.value, 3) : verdictText(evaluation, seat, roles);

/** @type {(move: Wire.ReviewedMove, verb: string) => string} */
function fallText({ best, loss = 0, equity_loss }, verb) {
  if (best?.equity && equity_loss) {
    return `equity ${verb} from ${signed(best.equity.value, 3)} to ${signed(best.equity.value - equity_loss, 3)}`;
  }
  return best ? `winning chance ${verb} from ${percent(best.chance)} to ${percent(Math.abs(best.chance - loss))}` : "";
}

/**
 * What a marked move was, and what it cost.
 * @type {(move: Wire.ReviewedMove, role: string) => [string, string]}
 */
export const mistakeText = (move, role) => [
  `${move.label} was ${KINDS[move.mark ?? "mistake"]}.`,
  `${role}'s ${fallText(move, "fell")}.`,
];

/**
 * The verdict on a second try. A bad one does not give the best move away.
 * @param {Wire.ReviewedMove} answer
 */
export function answerText(answer) {
  const { label, mark, best, reply, loss, equity_loss } = answer;
  if (mark) {
    const punishment = reply ? ` It is met by ${movesText(reply.labels.slice(0, 3))}.` : "";
    return `${label} is ${KINDS[mark]}: the ${fallText(answer, "falls")}.${punishment} Try another.`;
  }
  if (!best || !(loss || equity_loss)) return `${label} is right: no move is better.`;
  return `${label} is good. The AI slightly prefers ${best.labels[0]}.`;
}

/** @param {Wire.SeatSummary} summary */
export function summaryText({ inaccuracies, mistakes, blunders, luck }) {
  const marks = [
    inaccuracies && (inaccuracies === 1 ? "1 inaccuracy" : `${inaccuracies} inaccuracies`),
    mistakes && counted(mistakes, "mistake"),
    blunders && counted(blunders, "blunder"),
  ];
  const text = marks.filter(Boolean).join(", ") || "no mistakes";
  return luck === undefined ? text : `${text}, luck ${signed(Math.round(100 * luck))}%`;
}
