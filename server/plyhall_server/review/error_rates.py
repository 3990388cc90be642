"""Marks and error rates from losses of equity, as backgammon players count them."""

import math
from collections.abc import Sequence

from plyhall_protocol.client.reviews import ErrorRate, Mark, ReviewedMove
from plyhall_protocol.types import Decision

MIN_EQUITY_LOSSES: dict[Mark, float] = {"blunder": 0.16, "mistake": 0.08, "inaccuracy": 0.04}


def mark_for_equity(loss: float) -> Mark | None:
    return next((mark for mark, least in MIN_EQUITY_LOSSES.items() if loss >= least), None)


def error_rate(moves: Sequence[ReviewedMove], seat: int, decision: Decision) -> ErrorRate | None:
    """None if the seat had no decision of this kind."""
    losses = [
        move.equity_loss
        for move in moves
        if move.seat == seat and move.decision == decision and move.equity_loss is not None
    ]
    return ErrorRate(len(losses), round(math.fsum(losses), 4)) if losses else None
