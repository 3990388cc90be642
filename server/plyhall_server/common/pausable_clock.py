"""A clock that can be paused."""

from collections.abc import Callable


class PausableClock:
    """Follows another source of time, except while it has any reason to be paused."""

    __slots__ = ("_reading", "_since", "_source", "pause_reasons")

    def __init__(self, source: Callable[[], float], reading: float = 0) -> None:
        self.pause_reasons: set[str] = set()
        """Changed only by `pause` and `resume`."""
        self._source = source
        self._reading = reading
        self._since = source()

    def now(self) -> float:
        return self._reading if self.pause_reasons else self._reading + self._source() - self._since

    def reset(self, reading: float) -> None:
        self._reading, self._since = reading, self._source()

    def pause(self, reason: str) -> None:
        if not self.pause_reasons:
            self._reading += self._source() - self._since
        self.pause_reasons.add(reason)

    def resume(self, reason: str) -> None:
        if reason in self.pause_reasons:
            self.pause_reasons.remove(reason)
            self._since = self._source()
