// A poker review in words. display/poker_review_text.py has the same wording.

import { KINDS } from "../review/wording.js";

/** @param {number} amount */
export const blinds = (amount) => `${amount.toFixed(Math.abs(amount) >= 1 || !amount ? 1 : 2)} BB`;

/** @param {Wire.ReviewedMove} move */
export function verdictText({ label, cost, mark }) {
  if (cost === undefined) return `${label} is not judged.`;
  if (mark) return `${label} was ${KINDS[mark]}, and cost ${blinds(cost)}.`;
  return cost ? `${label} cost ${blinds(cost)}.` : `${label} was sound.`;
}

/**
 * The verdict on a second try.
 * @param {Wire.ReviewedMove} answer
 */
export function answerText({ label, cost, mark }) {
  if (!cost) return `${label} is sound.`;
  return `${label} costs ${blinds(cost)}: ${mark ? KINDS[mark] : "close enough"}.`;
}

/**
 * Stretches a seat's shares of the chips to fill a graph, with the start at half height.
 * @param {number[]} shares
 */
export function chipCurve(shares) {
  const swing = shares.reduce((most, share) => Math.max(most, Math.abs(share - shares[0])), 0) || 1;
  return shares.map((share) => 0.5 + (share - shares[0]) / swing / 2);
}
