// How a seat's time divides into main time, overtime and delay, as in protocol/time_controls.py.

/** The `base` of a game that begins in overtime. */
export const NO_MAIN_TIME = 0.001;
const TOLERANCE = 1.5 * NO_MAIN_TIME;

/**
 * A clock as its face shows it: `seconds` is the main time or, in overtime, the rest of the period.
 * @typedef {{seconds: number, is_overtime?: boolean, periods?: number, period_moves?: number, delay?: number}} Reading
 */

/** @param {Wire.Clock} control */
const overtime = ({ period = 0, periods }) => period * (periods || 1);

/** @param {Wire.Clock} control */
export const startingTime = (control) =>
  (control.base || control.per_move || 0) + overtime(control) + (control.delay ?? 0);

/**
 * `left` is the time until the flag falls, after the `elapsed` seconds of the present turn.
 * @type {(control: Wire.Clock, left: number, periodMoves?: number, elapsed?: number) => Reading}
 */
export function reading(control, left, periodMoves = 0, elapsed = 0) {
  const { period, periods } = control;
  if (!period) {
    const delay = Math.min(left, Math.max(0, (control.delay ?? 0) - elapsed));
    return { seconds: left - delay, delay };
  }
  const mainTime = left - overtime(control);
  if (mainTime > TOLERANCE && !periodMoves) return { seconds: mainTime, periods };
  if (!periods) return { seconds: left, is_overtime: true, period_moves: periodMoves || control.period_moves };
  const later = Math.max(0, Math.ceil((left - TOLERANCE) / period) - 1);
  return { seconds: Math.min(left - later * period, period), is_overtime: true, periods: later + Number(left > 0) };
}
