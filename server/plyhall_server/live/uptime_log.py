"""Stores when the server is running, so that a clock of days goes on after a restart.

Such a clock cannot start its turn afresh as a short one does, or a server that restarts every
night would never let it run out. Nor may it count downtime, in which nobody could move.
"""

import asyncio
import time
from collections.abc import Callable

from plyhall_server.store.engine.committer import Write
from plyhall_server.store.engine.writer import Writer
from plyhall_server.store.queries import uptimes

_PERIOD_SECONDS = 60.0


class UptimeLog:
    """Writes once a minute while a table needs it. A crash gives its players the last minute."""

    def __init__(
        self, writer: Writer, uptime: Callable[[], float], is_needed: Callable[[], bool]
    ) -> None:
        self._writer = writer
        self._uptime = uptime
        self._is_needed = is_needed
        self._logged_until = uptime()
        self._alarm: asyncio.TimerHandle | None = None
        self._wait()

    def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
            self._write()

    def _wait(self) -> None:
        self._alarm = asyncio.get_running_loop().call_later(_PERIOD_SECONDS, self._on_alarm)

    def _on_alarm(self) -> None:
        self._write()
        self._wait()

    def _write(self) -> None:
        before, self._logged_until, now = self._logged_until, self._uptime(), time.time()
        began = now - (self._logged_until - before)
        if began < now and self._is_needed():
            self._writer.submit(Write(lambda db: uptimes.add(db, began, now), (), lambda _: None))
