"""A review as `review --json` prints it."""

from plyhall_clients.review.study import Study
from plyhall_protocol.client.reviews import SeatSummary


def review_fields(study: Study) -> dict[str, object]:
    return {
        "game": study.outline.game,
        "accuracy": [_accuracy(study, seat) for seat in study.summary],
        "error_rates": [_error_rates(seat) for seat in study.summary],
        "moves": [
            {
                "ply": ply,
                "seat": move.seat,
                "move": move.move,
                "mark": move.mark,
                "best": move.best.moves[0] if move.best else None,
                "line": move.reply.moves if move.reply else (),
                "loss": move.loss,
                "equity_loss": move.equity_loss,
                "decision": move.decision,
                "luck": move.luck,
                "cost": move.cost,
                "chances": move.chances,
            }
            for ply, move in enumerate(study.reviewed, start=1)
        ],
    }


def _accuracy(study: Study, seat: SeatSummary) -> float | None:
    """A poker seat whose cards were never seen has none, however it played."""
    return None if study.outline.is_poker and seat.cost is None else seat.accuracy


def _error_rates(seat: SeatSummary) -> dict[str, float | None] | None:
    if seat.performance_rating is None:
        return None
    plays, cube = seat.play_errors, seat.cube_errors
    return {
        "plays": round(plays.per_decision, 1) if plays else None,
        "cube": round(cube.per_decision, 1) if cube else None,
        "pr": round(seat.performance_rating, 2),
        "luck": seat.luck,
    }
