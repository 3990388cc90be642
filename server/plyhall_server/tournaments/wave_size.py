"""Paces an arena by how busy the event loop is."""

import time
from typing import Final

_MIN_GAMES: Final = 5
_MAX_GAMES: Final = 100
_MAX_GROWTH: Final = 1.3
_BUSY_SHARE: Final = 0.5


class WaveSize:
    """How many games an arena's next wave may start.

    Bots that move at once take all the time that the loop has, and every other table's moves then
    queue behind theirs. With fewer games at a time, the bots wait for a pairing instead.
    """

    def __init__(self) -> None:
        self._games = 4.0 * _MIN_GAMES
        self._readings = time.monotonic(), time.thread_time()

    def next(self, last_wave: int) -> int:
        """Call it on the loop's thread. It grows only from the size that the last wave had."""
        before, self._readings = self._readings, (time.monotonic(), time.thread_time())
        elapsed, busy = (now - then for now, then in zip(self._readings, before, strict=True))
        factor = min(_BUSY_SHARE * elapsed / busy, _MAX_GROWTH) if busy else _MAX_GROWTH
        if factor < 1 or last_wave >= int(self._games):
            self._games = min(max(self._games * factor, _MIN_GAMES), _MAX_GAMES)
        return int(self._games)
