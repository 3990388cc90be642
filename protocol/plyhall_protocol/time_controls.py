"""What a time control does to one seat's clock. It knows nothing of tables."""

from typing import Protocol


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


def starting_time(control: TimeControl) -> float:
    return control.base or control.per_move


def moves_to_go(control: TimeControl, moves_made: int) -> int | None:
    """The moves left in the present period, as in 40/60, or `None` if there are no periods."""
    return control.moves - moves_made % control.moves if control.moves else None


def time_after_move(control: TimeControl, left: float, charged: float, moves_made: int) -> float:
    """The reading after a move that took `charged`. `moves_made` does not count that move."""
    if control.per_move:
        return control.per_move
    next_period = control.base if moves_to_go(control, moves_made) == 1 else 0
    return time_during_move(left, charged) + control.increment + next_period


def time_during_move(left: float, elapsed: float) -> float:
    return max(0.0, left - elapsed)
