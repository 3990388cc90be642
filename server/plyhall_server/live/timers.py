"""Keeps one table's time: its stopwatch, who is away, and the alarm for its next deadline."""

import asyncio
import math
from collections.abc import Callable

from plyhall_server.common.limits import ServerLimits
from plyhall_server.common.pausable_clock import Stopwatch
from plyhall_server.live.subscribers import Audience
from plyhall_server.table import clocks, commands
from plyhall_server.table.state import Table

_SHORTEST_ALARM = 0.002


class Vigil:
    def __init__(
        self,
        table: Table,
        audience: Audience,
        limits: ServerLimits,
        uptime: Stopwatch,
        on_alarm: Callable[[], None],
    ) -> None:
        """`uptime` is the server's time, which stands still during an outage."""
        self.stopwatch = Stopwatch(uptime.now, table.time)
        self._loop = asyncio.get_running_loop()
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
        return "away" in self.stopwatch.holds or "outage" in self._uptime.holds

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
        table, mover = self._table, self._table.mover
        wait = math.inf
        if self._away_since and (absence := self._longest_absence()):
            seat, wait = absence
            if wait <= 0:
                return commands.Desert(seat)

        grace = self._grace_ends - self._uptime.now() if mover in self._away_since else None
        if mover is not None and grace is not None and (grace > 0 or table.seats[mover].local):
            self.stopwatch.hold("away")
            if table.setup.match:
                self.stopwatch.reset(table.time)  # A restarted engine has to think afresh.
            if grace > 0:
                wait = min(wait, grace)
        else:
            self.stopwatch.release("away")
            holder = self._audience.holder(mover)
            lag = holder.lag if holder else 0.0
            left = clocks.deadline(table, self._limits.patience, lag) - self.stopwatch.now()
            if left <= 0:
                return commands.Expire(lag)
            wait = min(wait, left)
        self._wake_in(max(wait, _SHORTEST_ALARM))
        return None

    def end(self) -> None:
        """Lets go of the host, so that a finished table is freed at once, not by the collector."""
        self._cancel()
        self._on_alarm = lambda: None

    def _longest_absence(self) -> tuple[int, float] | None:
        """The seat, and how much longer it is awaited. Whoever has finished or left may go."""
        table, limits = self._table, self._limits
        awaited = [seat for seat in self._away_since if seat in table.seats_in_play()]
        if not awaited:
            return None
        seat = min(awaited, key=self._away_since.__getitem__)
        allowed = limits.patience.solo if table.is_solo else limits.absence_seconds
        return seat, self._away_since[seat] + allowed - self._uptime.now()

    def _cancel(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm, self._alarm_time = None, math.inf

    def _wake_in(self, seconds: float) -> None:
        """An earlier alarm is left to ring and look again, which spares most moves a new timer."""
        due = self._loop.time() + seconds
        if due < self._alarm_time:
            self._cancel()
            self._alarm, self._alarm_time = self._loop.call_later(seconds, self._ring), due

    def _ring(self) -> None:
        self._alarm, self._alarm_time = None, math.inf
        self._on_alarm()
