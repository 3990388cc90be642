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
        if self.stones:
            return _equal_share(self.seconds, self.stones)
        limits = allocate_time(
            self.seconds, 0, moves_expected=moves_expected, reserve=_MOVE_OVERHEAD
        )
        if not self._has_overtime:
            return limits
        overtime = _equal_share(self.period_seconds, self.period_stones)
        # No move in the main time needs to be quicker than a move in overtime.
        is_longer = (overtime.seconds or 0) > (limits.soft_seconds or 0)
        return overtime if self.seconds <= 0 or is_longer else limits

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


def _equal_share(seconds: float, stones: int) -> SearchLimits:
    per_move = max(0.0, seconds / stones - _MOVE_OVERHEAD)
    return SearchLimits(per_move, per_move)
