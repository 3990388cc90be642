"""Time management: how long the AI may search for a move."""

from typing import Final

from plyhall_protocol import time_controls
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
_MIN_MOVES_WITH_INCREMENT = 20  # The increment pays for the moves of a long game.
_PERIOD_RESERVE = 0.1  # The share of a period that is left unused, since one overrun may lose.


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
    planned = max(moves_expected, _MIN_MOVES_WITH_INCREMENT if increment else _MIN_MOVES_TO_PLAN)
    moves = min(moves_to_go or planned, planned)
    share = usable / moves + 0.75 * increment
    hard = min(3 * share, 0.6 * usable + min(0.25 * increment, 0.1 * remaining))
    # The depth begun just before the soft limit takes about as long again as all before it.
    return SearchLimits(seconds=hard, soft_seconds=min(0.6 * share, hard))


def allocate_on_clock(
    control: time_controls.TimeControl,
    left: float,
    *,
    moves_expected: int = 0,
    moves_to_go: int | None = None,
    period_moves: int = 0,
    reserve: float = 0.1,
) -> SearchLimits:
    """Like `allocate_time`, and also uses the time of a period or a delay, which cannot be saved.

    It never plans to use up a byo-yomi period: the spare ones are for stalls.
    """
    shown = time_controls.reading(control, left, period_moves)
    main = allocate_time(
        0 if shown.is_overtime else shown.seconds,
        control.increment,
        moves_expected=moves_expected,
        moves_to_go=moves_to_go,
        reserve=reserve,
    )
    hard, soft = main.seconds or 0.0, main.soft_seconds or 0.0
    if control.period:
        # No move in the main time needs to be quicker than a move in overtime.
        seconds = share_of_period(control, shown, reserve)
        return SearchLimits(seconds, seconds) if seconds > soft else main
    free = _most_of(shown.delay, reserve)
    return SearchLimits(hard + free, soft + free)


def share_of_period(
    control: time_controls.TimeControl, shown: time_controls.Reading, reserve: float = 0.1
) -> float:
    """The seconds that one move can safely take in overtime."""
    if shown.is_overtime:
        return _most_of(shown.seconds / (shown.period_moves or 1), reserve)
    return _most_of(time_controls.free_seconds(control), reserve)


def _most_of(seconds: float, reserve: float) -> float:
    return max(seconds / 2, seconds - max(reserve, _PERIOD_RESERVE * seconds))
