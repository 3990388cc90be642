"""Marks and accuracy, from losses of winning chance. The thresholds and formulas are Lichess's."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence

from plyhall_protocol.client.reviews import Mark, ReviewedMove, SeatSummary
from plyhall_server.review.error_rates import error_rate

MIN_LOSSES: dict[Mark, float] = {"blunder": 0.15, "mistake": 0.10, "inaccuracy": 0.05}

_MIN_WINDOW, _MAX_WINDOW = 2, 8
_MIN_WEIGHT, _MAX_WEIGHT = 0.005, 0.12


def mark_for(loss: float) -> Mark | None:
    return next((mark for mark, least in MIN_LOSSES.items() if loss >= least), None)


def move_accuracy(loss: float) -> float:
    """100 for the best move, about 80 for an inaccuracy and about 50 for a blunder."""
    return max(0, min(103.1668 * math.exp(-4.3544 * loss) - 2.1669, 100))


def seat_summary(moves: Sequence[ReviewedMove], seat: int) -> SeatSummary:
    marks = Counter(move.mark for move in moves if move.seat == seat)
    rolls = [move.luck for move in moves if move.luck is not None]
    costs = [move.cost for move in moves if move.seat == seat and move.cost is not None]
    return SeatSummary(
        accuracy=round(_accuracy(moves, seat), 1),
        inaccuracies=marks["inaccuracy"],
        mistakes=marks["mistake"],
        blunders=marks["blunder"],
        luck=round(-sum(rolls) if seat else sum(rolls), 3) if rolls else None,
        cost=round(sum(costs), 2) if costs else None,
        play_errors=error_rate(moves, seat, "play"),
        cube_errors=error_rate(moves, seat, "cube"),
    )


def _accuracy(moves: Sequence[ReviewedMove], seat: int) -> float:
    """The average of two means of the seat's accuracies.

    The harmonic mean lets one blunder count. The other is weighted by how much the chances were
    changing, so that the easy moves of a decided game count for little.
    """
    chances = [move.chances[seat] for move in moves]
    window = max(_MIN_WINDOW, min(len(moves) // 10, _MAX_WINDOW))
    accuracies, weights = [], []
    for ply, move in enumerate(moves, start=1):
        if move.seat == seat and move.loss is not None:
            recent = chances[max(ply - window, 0) : max(ply, window)]
            # In a long match, no one move changes the chance to win it by much.
            loss = move.loss if move.equity_loss is None else move.equity_loss / 2
            accuracies.append(move_accuracy(loss))
            weights.append(max(_MIN_WEIGHT, min(_deviation(recent), _MAX_WEIGHT)))
    if not accuracies:
        return 100
    harmonic = 1 / statistics.fmean(1 / max(each, 1) for each in accuracies)
    return (harmonic + statistics.fmean(accuracies, weights)) / 2


def _deviation(values: Sequence[float]) -> float:
    """`statistics.pstdev` works in exact fractions, which is too slow for the event loop."""
    mean = statistics.fmean(values)
    return math.dist(values, [mean] * len(values)) / math.sqrt(len(values))
