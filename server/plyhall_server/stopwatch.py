"""Time that can be stopped."""

from collections.abc import Callable


class Stopwatch:
    """Follows another source of time, except while there is any reason to hold it."""

    __slots__ = ("_holds", "_reading", "_since", "_source")

    def __init__(self, source: Callable[[], float], reading: float = 0) -> None:
        self._source = source
        self._reading = reading
        self._since = source()
        self._holds: set[str] = set()

    def now(self) -> float:
        return self._reading if self._holds else self._reading + self._source() - self._since

    def reset(self, reading: float) -> None:
        self._reading, self._since = reading, self._source()

    def is_held(self, reason: str) -> bool:
        return reason in self._holds

    def set_held(self, reason: str, held: bool) -> None:
        if held == (reason in self._holds):
            return
        self._reading, self._since = self.now(), self._source()
        self._holds ^= {reason}
