"""The server's time, from which stalls are left out."""

import asyncio
import time
from collections.abc import Callable

_HEARTBEAT_SECONDS = 0.05
_MAX_GAP_SECONDS = 0.06


class StallFreeClock:
    """Monotonic time that stops while the event loop does not turn, and so reads no moves.

    The cause may be a stopped process, a paused machine or a slow callback. The clock never runs
    far past the last heartbeat, so it is right even for a timer that fires first after a stall.
    """

    def __init__(self, on_stall: Callable[[float], None]) -> None:
        self.stalled_seconds = 0.0
        self._on_stall = on_stall
        self._loop = asyncio.get_running_loop()
        self._stops_at = time.monotonic() + _MAX_GAP_SECONDS
        self._heartbeat = self._loop.call_later(_HEARTBEAT_SECONDS, self._beat)

    def now(self) -> float:
        now = time.monotonic()
        return (now if now < self._stops_at else self._stops_at) - self.stalled_seconds

    def note_reading(self) -> None:
        """Beats early while the loop is awake anyway, which is cheaper than waking it to beat."""
        if 0 < self._stops_at - time.monotonic() < _MAX_GAP_SECONDS / 2:
            self._heartbeat.cancel()
            self._beat()

    def close(self) -> None:
        self._heartbeat.cancel()

    def _beat(self) -> None:
        now = time.monotonic()
        stall, self._stops_at = now - self._stops_at, now + _MAX_GAP_SECONDS
        self._heartbeat = self._loop.call_later(_HEARTBEAT_SECONDS, self._beat)
        if stall > 0:
            self.stalled_seconds += stall
            self._on_stall(stall)
