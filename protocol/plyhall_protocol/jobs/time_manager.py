"""Time management: how long the AI may search for a move."""

from typing import Final

from plyhall_protocol.jobs.job import SearchLimits

NO_CLOCK_LIMITS: Final = SearchLimits(seconds=3.0, soft_seconds=1.0)
"""For a game without a clock."""

HINT_LIMITS: Final = SearchLimits(seconds=1.0, soft_seconds=0.5)
REVIEW_LIMITS: Final = SearchLimits(seconds=0.15, nodes=200_000)
"""For a quick look at one position of a finished game."""
GAME_REVIEW_LIMITS: Final = SearchLimits(seconds=0.2)
"""For each search of a whole game's review."""
BEST_LINE_LIMITS: Final = SearchLimits(seconds=0.3)
"""For each of the best lines on a review's board."""

_MIN_MOVES_TO_PLAN = 30  # Even late in a game, which may always last longer than expected.


def allocate_time(
    remaining: float,
    increment: float,
    *,
    moves_expected: int = 0,
    moves_to_go: int | None = None,
    reserve: float = 0.1,
) -> SearchLimits:
    """Divides the remaining time among the moves expected, or those until the next time control.

    `reserve` is never spent, because the result has yet to travel, and a process can stall.
    """
    usable = max(0.0, remaining - reserve)
    planned = max(moves_expected, _MIN_MOVES_TO_PLAN)
    moves = min(moves_to_go or planned, planned)
    share = usable / moves + 0.75 * increment
    hard = min(3 * share, 0.6 * usable + min(0.25 * increment, 0.1 * remaining))
    # The depth begun just before the soft limit takes about as long again as all before it.
    return SearchLimits(seconds=hard, soft_seconds=min(0.6 * share, hard))
