"""Scores and results, written as players write them."""

from plyhall_server.tournaments.core.events import Result


def points_text(points: float) -> str:
    """Such as `½`, `3½` or, at a table of several, `0.67`."""
    if points % 1 == 0.5:
        return f"{int(points) or ''}½"
    return f"{round(points, 2):.10g}"


def score_text(result: Result, seat: int) -> str:
    """A seat's score. A game that was not played is `+` or `-`."""
    if seat in result.absent:
        return "-"
    is_walkover = result.absent and len(result.scores) - len(result.absent) == 1
    return "+" if is_walkover else points_text(result.scores[seat])


def result_text(result: Result) -> str:
    """Such as `1-0`, `½-½` or `+/-`."""
    scores = (score_text(result, seat) for seat in range(len(result.scores)))
    return ("/" if result.absent else "-").join(scores)
