"""What a time control does to one seat's clock. It knows nothing of tables.

A clock is one number: the seconds until its flag falls, with any overtime or delay counted in. So
deadlines, takebacks and older clients need not know the kind of control. Only Canadian overtime
adds a second number, `period_moves`: the moves still to make in the period, or 0 before the first.
"""

import math
from typing import Final, NamedTuple, Protocol

NO_MAIN_TIME: Final = 0.001
"""The `base` of a game that begins in overtime, since older clients refuse a base of 0."""
_TOLERANCE: Final = 1.5 * NO_MAIN_TIME  # It also covers the rounding of stored clocks.


class TimeControl(Protocol):
    """A `Clock`, or the server's stored form of one."""

    @property
    def base(self) -> float: ...
    @property
    def increment(self) -> float: ...
    @property
    def per_move(self) -> float: ...
    @property
    def moves(self) -> int: ...
    @property
    def periods(self) -> int: ...
    @property
    def period(self) -> float: ...
    @property
    def period_moves(self) -> int: ...
    @property
    def delay(self) -> float: ...


class Reading(NamedTuple):
    """A clock as its face shows it."""

    seconds: float
    """The main time or, in overtime, the rest of the period."""
    is_overtime: bool = False
    periods: int = 0
    """The byo-yomi periods left, with the one that is running."""
    period_moves: int = 0
    """In Canadian overtime, the moves to make within `seconds`."""
    delay: float = 0
    """The seconds until the main time begins to run."""


def starting_time(control: TimeControl) -> float:
    return (control.base or control.per_move) + _overtime(control) + control.delay


def free_seconds(control: TimeControl) -> float:
    """The time that every move can take in overtime or within the delay, however long the game."""
    return control.period / (control.period_moves or 1) + control.delay


def moves_to_go(control: TimeControl, moves_made: int) -> int | None:
    """The moves left until `base` is added, as in 40/60, or `None` if it never is."""
    return control.moves - moves_made % control.moves if control.moves else None


def after_move(
    control: TimeControl, left: float, charged: float, moves_made: int, period_moves: int = 0
) -> tuple[float, int]:
    """The clock and `period_moves` after a move. `moves_made` does not count that move."""
    if control.per_move:
        return control.per_move, 0
    left = time_during_move(left, charged)
    if control.period:
        return _after_move_with_overtime(control, left, period_moves)
    if control.delay:
        left += min(charged, control.delay)
    if control.moves and moves_to_go(control, moves_made) == 1:
        left += control.base
    return left + control.increment, 0


def time_during_move(left: float, elapsed: float) -> float:
    return max(0.0, left - elapsed)


def reading(
    control: TimeControl, left: float, period_moves: int = 0, elapsed: float = 0
) -> Reading:
    """Divides a clock into its parts. `left` is after the `elapsed` seconds of the present turn."""
    if not control.period:
        delay = min(left, max(0.0, control.delay - elapsed))
        return Reading(left - delay, delay=delay)
    main_time = left - _overtime(control)
    if main_time > _TOLERANCE and not period_moves:
        return Reading(main_time, periods=control.periods)
    if control.period_moves:
        return Reading(left, True, period_moves=period_moves or control.period_moves)
    later_periods = max(0, math.ceil((left - _TOLERANCE) / control.period) - 1)
    seconds = min(left - later_periods * control.period, control.period)
    return Reading(seconds, True, periods=later_periods + (left > 0))


def time_left(control: TimeControl, shown: Reading) -> float:
    """The clock that has this reading."""
    if shown.is_overtime:
        return shown.seconds + max(0, shown.periods - 1) * control.period
    return shown.seconds + _overtime(control) + shown.delay


def _overtime(control: TimeControl) -> float:
    return control.period * (control.periods or 1)


def _after_move_with_overtime(
    control: TimeControl, left: float, period_moves: int
) -> tuple[float, int]:
    shown = reading(control, left, period_moves)
    if not shown.is_overtime:
        return left, 0
    if control.periods:
        # A move that was allowed although it was late, as by a match's margin, keeps a period.
        return max(shown.periods, 1) * control.period, 0
    if shown.period_moves > 1:
        return left, shown.period_moves - 1
    # Time that an organiser added is kept, but not what instant moves left of `NO_MAIN_TIME`.
    return left if left > control.period + _TOLERANCE else control.period, control.period_moves
