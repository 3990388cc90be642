// A review in words. display/review_text.py has the same wording.

import { counted, signed } from "../ui/formatting.js";

export const SYMBOLS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const KINDS = { inaccuracy: "an inaccuracy", mistake: "a mistake", blunder: "a blunder" };

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {string[]} labels */
export const movesText = (labels) => labels.join(labels.some((label) => label.includes(" ")) ? ", " : " ");

/** @param {Wire.ReviewedMove} move */
const fallText = ({ best, loss = 0 }) =>
  best ? `from ${percent(best.chance)} to ${percent(Math.abs(best.chance - loss))}` : "";

/**
 * What a marked move was, and what it cost.
 * @type {(move: Wire.ReviewedMove, role: string) => [string, string]}
 */
export const mistakeText = (move, role) => [
  `${move.label} was ${KINDS[move.mark ?? "mistake"]}.`,
  `${role}'s winning chance fell ${fallText(move)}.`,
];

/**
 * The verdict on a second try. A bad one does not give the best move away.
 * @param {Wire.ReviewedMove} answer
 */
export function answerText(answer) {
  const { label, mark, best, reply, loss } = answer;
  if (mark) {
    const punishment = reply ? ` It is met by ${movesText(reply.labels.slice(0, 3))}.` : "";
    return `${label} is ${KINDS[mark]}: the winning chance falls ${fallText(answer)}.${punishment} Try another.`;
  }
  if (!best || !loss) return `${label} is right: no move is better.`;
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
  return luck === undefined ? text : `${text}, luck ${signed(100 * luck)}%`;
}
