"""GTP's clock: a main time, then Canadian overtime or, as KGS extends it, byo-yomi."""

from dataclasses import dataclass

from plyhall_protocol import time_controls
from plyhall_protocol.jobs.job import SearchLimits
from plyhall_protocol.jobs.time_manager import allocate_on_clock
from plyhall_protocol.time_controls import NO_MAIN_TIME, Reading
from plyhall_protocol.types import MIN_PERIOD, Clock

_MOVE_OVERHEAD = 0.15  # Seconds, for a controller's own delays.


def time_control(main: float, period: float = 0, stones: int = 0, periods: int = 0) -> Clock | None:
    """`None` is no limit, which GTP expresses as a period with no stones."""
    if period > 0 and (stones > 0 or periods > 0):
        base, period = max(main, NO_MAIN_TIME), max(period, MIN_PERIOD)
        return Clock(base, periods=max(periods, 0), period=period, period_moves=max(stones, 0))
    return Clock(main) if main > 0 >= period else None


@dataclass
class GtpClock:
    """One side's time. It counts down by itself, since a controller need not send `time_left`."""

    control: Clock
    left: float
    stones: int = 0
    """The stones still to be played in a Canadian period."""

    @classmethod
    def reported(cls, control: Clock | None, seconds: float, count: int) -> "GtpClock":
        """From `time_left`, whose count is 0 in the main time, and else the periods or stones."""
        seconds = max(seconds, 0)
        if count and not (control and control.period):
            control = time_control(0, max(seconds, MIN_PERIOD), count)
        control = control or Clock(NO_MAIN_TIME)
        periods, stones = (count, 0) if control.periods else (0, count)
        shown = Reading(seconds, is_overtime=count > 0, periods=periods)
        return cls(control, time_controls.time_left(control, shown), stones)

    def limits(self, moves_expected: int) -> SearchLimits:
        return allocate_on_clock(
            self.control,
            self.left,
            moves_expected=moves_expected,
            period_moves=self.stones,
            reserve=_MOVE_OVERHEAD,
        )

    def charge(self, seconds: float) -> None:
        self.left, self.stones = time_controls.after_move(
            self.control, self.left, seconds, 0, self.stones
        )
