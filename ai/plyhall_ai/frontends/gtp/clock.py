"""GTP's clock: a main time, then periods of overtime, each for so many stones."""

from dataclasses import dataclass

from plyhall_protocol.jobs.job import SearchLimits
from plyhall_protocol.jobs.time_manager import allocate_time

_MOVE_OVERHEAD = 0.15  # Seconds, for a controller's own delays.


@dataclass
class GtpClock:
    """One side's time. It counts down by itself, since a controller need not send `time_left`."""

    seconds: float
    period_seconds: float = 0
    period_stones: int = 0
    stones: int = 0
    """The stones to be played within `seconds`; 0 in the main time."""

    def limits(self, moves_expected: int) -> SearchLimits:
        if self.stones or (self._has_overtime and self.seconds <= 0):
            seconds, stones = self._period()
            per_move = max(0.0, seconds / stones - _MOVE_OVERHEAD)
            return SearchLimits(per_move, per_move)
        limits = allocate_time(
            self.seconds, 0, moves_expected=moves_expected, reserve=_MOVE_OVERHEAD
        )
        if self._has_overtime:
            # No move in the main time needs to be quicker than a move in overtime.
            per_move = self.period_seconds / self.period_stones - _MOVE_OVERHEAD
            return (
                SearchLimits(per_move, per_move)
                if per_move > (limits.soft_seconds or 0)
                else limits
            )
        return limits

    def charge(self, seconds: float) -> None:
        self.seconds -= seconds
        if not self.stones and self._has_overtime and self.seconds < 0:
            self.seconds, self.stones = self.seconds + self.period_seconds, self.period_stones
        if self.stones == 1:
            self.seconds, self.stones = self.period_seconds, self.period_stones
        elif self.stones:
            self.stones -= 1

    @property
    def _has_overtime(self) -> bool:
        return self.period_seconds > 0 and self.period_stones > 0

    def _period(self) -> tuple[float, int]:
        if self.stones:
            return self.seconds, self.stones
        return self.period_seconds, self.period_stones
