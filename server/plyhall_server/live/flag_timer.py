"""The flag timer: wakes a table when a clock runs out or a player has been away too long."""

import asyncio
import math
from collections.abc import Callable

from plyhall_server.common.limits import ServerLimits
from plyhall_server.common.pausable_clock import PausableClock
from plyhall_server.live.subscribers import Subscribers
from plyhall_server.table import clocks, commands, sitting_out
from plyhall_server.table.state import Table

_MIN_ALARM_SECONDS = 0.002
_RECHECK_SECONDS = 0.05


class FlagTimer:
    """One table's time, its absent players, and an alarm for its next deadline.

    Table time is paused during commits and outages, so players lose no time to them.
    """

    def __init__(
        self,
        table: Table,
        subscribers: Subscribers,
        limits: ServerLimits,
        uptime: PausableClock,
        on_alarm: Callable[[], None],
    ) -> None:
        self.clock = PausableClock(uptime.now, table.time)
        self._loop = asyncio.get_running_loop()
        self._table = table
        self._subscribers = subscribers
        self._limits = limits
        self._uptime = uptime
        self._on_alarm = on_alarm
        self._away_since: dict[int, float] = {}
        self._grace_ends = 0.0
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_time = math.inf
        self.update_presence()

    @property
    def is_paused(self) -> bool:
        return "away" in self.clock.pause_reasons or "outage" in self._uptime.pause_reasons

    @property
    def all_present(self) -> bool:
        return not self._away_since

    def note_restart(self, idle_seconds: float, served_seconds: float) -> None:
        """Gives players a grace period to reconnect. Downtime counts only for an idle solo game.

        Both times are since the last event. `served_seconds` is the part in which a server ran.
        """
        if self._table.allows_absence:
            self.clock.reset(self._table.time + served_seconds)
            self.start_grace()
        elif self._table.is_solo and not clocks.clock_runs(self._table):
            self.clock.reset(self._table.time + max(0, idle_seconds))
        else:
            self.start_grace()

    def start_grace(self) -> None:
        """Stops the clock of a mover who is away, for as long as it may take to reconnect."""
        self._grace_ends = self._uptime.now() + self._limits.restart_grace_seconds

    def give_back(self, seconds: float) -> None:
        """Turns the clock back, but not to before the last event."""
        self.clock.reset(max(self._table.time, self.clock.now() - seconds))

    def update_presence(self) -> None:
        """Notes who is away. Call it when a seat changes hands or its connection comes or goes."""
        now = self._uptime.now()
        self._away_since = {
            index: self._away_since.get(index, now)
            for index, seat in enumerate(self._table.seats)
            if seat.kind == "user" and seat.taken and not self._subscribers.connection_of(index)
        }

    def expired_command(self) -> commands.Command | None:
        """Returns the command for a deadline that has passed, or sets the alarm for the next."""
        if self._alarm_is_in_time():
            return None
        table, movers = self._table, self._table.movers
        mover = next((seat for seat in movers if seat in self._away_since), table.mover)
        wait = math.inf
        if table.adjourned:
            # An offer to resume lapses when its maker goes, or they could lose while away.
            for seat in self._away_since.keys() & table.offers.get("resume", ()):
                return commands.Answer(seat, "resume", accept=False)
        elif self._away_since and (absence := self._longest_absence()):
            seat, wait = absence
            if wait <= 0:
                return commands.SitOut(seat) if self._may_sit_out() else commands.Abandon(seat)

        grace = self._grace_ends - self._uptime.now() if mover in self._away_since else None
        if mover is not None and grace is not None and (grace > 0 or table.seats[mover].local):
            self.clock.pause("away")
            if table.setup.match:
                self.clock.reset(table.time)  # A restarted engine has to think afresh.
            if grace > 0:
                wait = min(wait, grace)
        else:
            self.clock.resume("away")
            clients = [*filter(None, map(self._subscribers.connection_of, movers))]
            lag = max((client.lag for client in clients), default=0.0)
            left = clocks.deadline(table, self._limits.timeouts, lag) - self.clock.now()
            if left <= 0:
                if all(client.unheard_seconds <= -left for client in clients):
                    return commands.Timeout(lag)
                left = _RECHECK_SECONDS  # A move may be on its way from the player's server.
            wait = min(wait, left)
        self._wake_in(max(wait, _MIN_ALARM_SECONDS))
        return None

    def end(self) -> None:
        """Cancels the alarm and drops the actor, so that no reference cycle keeps it in memory."""
        self._cancel()
        self._on_alarm = lambda: None

    def _alarm_is_in_time(self) -> bool:
        """The usual case after a move: everyone is here, and the alarm is early enough."""
        if (
            self._alarm is None
            or self._away_since
            or self.clock.pause_reasons
            or self._table.adjourned
        ):
            return False
        left = clocks.deadline(self._table, self._limits.timeouts, 0) - self.clock.now()
        return left > 0 and self._loop.time() + left >= self._alarm_time

    def _longest_absence(self) -> tuple[int, float] | None:
        """The seat in play that has been away longest, and how many seconds it has left."""
        table = self._table
        awaited = [seat for seat in self._away_since if seat in table.seats_in_play()]
        if self._may_sit_out():
            awaited = [seat for seat in awaited if seat == table.mover]
        if not awaited or table.allows_absence:
            return None
        seat = min(awaited, key=self._away_since.__getitem__)
        return seat, self._seconds_to_return(seat)

    def _seconds_to_return(self, seat: int) -> float:
        limits = self._limits
        allowed = limits.timeouts.solo if self._table.is_solo else limits.absence_seconds
        return self._away_since[seat] + allowed - self._uptime.now()

    def _may_sit_out(self) -> bool:
        """Whether absent players keep their seats: while anyone is here, or may yet reconnect."""
        table = self._table
        if table.status != "playing" or not sitting_out.is_allowed(table):
            return False
        is_attended = any(map(self._subscribers.connection_of, range(len(table.seats))))
        return is_attended or any(self._seconds_to_return(seat) > 0 for seat in self._away_since)

    def _cancel(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm, self._alarm_time = None, math.inf

    def _wake_in(self, seconds: float) -> None:
        """Sets the alarm, unless an earlier one is set. Most moves then need no new timer."""
        due = self._loop.time() + seconds
        if due < self._alarm_time:
            self._cancel()
            self._alarm, self._alarm_time = self._loop.call_later(seconds, self._fire), due

    def _fire(self) -> None:
        self._alarm, self._alarm_time = None, math.inf
        self._on_alarm()
