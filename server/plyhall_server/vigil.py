"""Keeps one table's time: its stopwatch, who is away, and the alarm for its next deadline."""

import asyncio
import math
from collections.abc import Callable

from plyhall_server.audience import Audience
from plyhall_server.limits import Limits
from plyhall_server.stopwatch import Stopwatch
from plyhall_server.table import clocks, commands
from plyhall_server.table.state import Table

_SHORTEST_ALARM = 0.002


class Vigil:
    def __init__(
        self,
        table: Table,
        audience: Audience,
        limits: Limits,
        uptime: Stopwatch,
        on_alarm: Callable[[], None],
    ) -> None:
        """`uptime` is the server's time, which stands still during an outage."""
        self.stopwatch = Stopwatch(uptime.now, table.time)
        self._table = table
        self._audience = audience
        self._limits = limits
        self._uptime = uptime
        self._on_alarm = on_alarm
        self._away_since: dict[int, float] = {}
        self._grace_ends = 0.0
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_time = math.inf
        self.count_heads()

    @property
    def is_paused(self) -> bool:
        return self.stopwatch.is_held("away") or self._uptime.is_held("outage")

    @property
    def all_present(self) -> bool:
        return not self._away_since

    def note_restart(self, idle_seconds: float) -> None:
        """Players get a while to come back. Only a solo game's days to resume pass meanwhile."""
        if self._table.is_solo and not clocks.clock_runs(self._table):
            self.stopwatch.reset(self._table.time + max(0, idle_seconds))
        else:
            self._grace_ends = self._uptime.now() + self._limits.restart_grace_seconds

    def count_heads(self) -> None:
        """To be called when a seat is taken or given up, or its connection comes or goes."""
        now = self._uptime.now()
        self._away_since = {
            index: self._away_since.get(index, now)
            for index, seat in enumerate(self._table.seats)
            if seat.kind == "user" and seat.taken and not self._audience.holder(index)
        }

    def overdue(self) -> commands.Command | None:
        """The command that a passed deadline calls for. Otherwise sets the alarm for the next."""
        table, now = self._table, self._uptime.now()
        wait = math.inf
        # Whoever has finished or left is free to go.
        if awaited := [seat for seat in self._away_since if seat in table.seats_in_play()]:
            seat = min(awaited, key=self._away_since.__getitem__)
            allowed = self._limits.patience.solo if table.is_solo else self._limits.absence_seconds
            wait = self._away_since[seat] + allowed - now
            if wait <= 0:
                return commands.Desert(seat)

        mover = table.mover
        excused = mover in self._away_since and (now < self._grace_ends or table.seats[mover].local)
        self.stopwatch.set_held("away", excused)
        if excused and table.setup.match:
            self.stopwatch.reset(table.time)  # A restarted engine has to think afresh.
        if not excused:
            holder = self._audience.holder(mover)
            lag = holder.lag if holder else 0.0
            left = clocks.deadline(table, self._limits.patience, lag) - self.stopwatch.now()
            if left <= 0:
                return commands.Expire(lag)
            wait = min(wait, left)
        elif now < self._grace_ends:
            wait = min(wait, self._grace_ends - now)
        self._wake_in(max(wait, _SHORTEST_ALARM))
        return None

    def end(self) -> None:
        """Lets go of the host, so that a finished table is freed at once, not by the collector."""
        self._cancel()
        self._on_alarm = lambda: None

    def _cancel(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm, self._alarm_time = None, math.inf

    def _wake_in(self, seconds: float) -> None:
        """An earlier alarm is left to ring and look again, which spares most moves a new timer."""
        loop = asyncio.get_running_loop()
        if loop.time() + seconds < self._alarm_time:
            self._cancel()
            self._alarm_time = loop.time() + seconds
            self._alarm = loop.call_later(seconds, self._ring)

    def _ring(self) -> None:
        self._alarm, self._alarm_time = None, math.inf
        self._on_alarm()
