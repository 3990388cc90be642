"""Time that can be stopped."""

from collections.abc import Callable


class Stopwatch:
    """Follows another source of time, except while there is any reason to hold it."""

    __slots__ = ("_reading", "_since", "_source", "holds")

    def __init__(self, source: Callable[[], float], reading: float = 0) -> None:
        self.holds: set[str] = set()
        """The reasons, to be changed only by `hold` and `release`."""
        self._source = source
        self._reading = reading
        self._since = source()

    def now(self) -> float:
        return self._reading if self.holds else self._reading + self._source() - self._since

    def reset(self, reading: float) -> None:
        self._reading, self._since = reading, self._source()

    def hold(self, reason: str) -> None:
        if not self.holds:
            self._reading += self._source() - self._since
        self.holds.add(reason)

    def release(self, reason: str) -> None:
        if reason in self.holds:
            self.holds.remove(reason)
            self._since = self._source()
