"""Moves a table's log into memory when it is wanted, and out again when it is not."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple, Protocol, TypeAlias

from plyhall_games.core.errors import FaultyGame
from plyhall_games.core.game import CHANCE
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.common.pausable_clock import PausableClock
from plyhall_server.isolation.user_games import default_rules, load_rules
from plyhall_server.live import archive
from plyhall_server.live.subscribers import Subscribers
from plyhall_server.store.queries import tables
from plyhall_server.store.queries.outlines import Outline
from plyhall_server.store.queries.tables import StoredLog
from plyhall_server.store.store import Store
from plyhall_server.table.clocks import clock_runs
from plyhall_server.table.events import TableCreated
from plyhall_server.table.state import Table

logger = logging.getLogger(__name__)


class Replayed(NamedTuple):
    """An unfinished table, rebuilt from its log."""

    table: Table
    fault: FaultyGame | None
    """If a user's game failed, the table has no rules and can only be aborted."""


Replay: TypeAlias = Callable[[str], Awaitable[Replayed]]


class LoadListener(Protocol):
    """What a loader needs of its table's actor."""

    @property
    def is_busy(self) -> bool:
        """Whether the log is being written or read."""

    async def on_loaded(self, fault: FaultyGame | None) -> None: ...

    def on_load_failed(self, error: RequestError) -> None:
        """With the code `unavailable`, a later load may succeed."""


class TableLoader:
    """Loads one table, once for all who wait. It unloads an idle table that nobody follows."""

    def __init__(
        self,
        table: Table,
        subscribers: Subscribers,
        clock: PausableClock,
        replay: Replay,
        unload_seconds: float,
        listener: LoadListener,
    ) -> None:
        self._table = table
        self._subscribers = subscribers
        self._clock = clock
        self._replay = replay
        self._unload_seconds = unload_seconds
        self._listener: LoadListener | None = listener
        self._loading: asyncio.Task[RequestError | None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self.schedule_unload()

    async def load(self) -> None:
        self.schedule_unload()
        self.start_loading()
        if self._loading and (error := await asyncio.shield(self._loading)):
            raise error
        if not self._table.is_loaded:
            await asyncio.Future()  # The server is stopping, and the client asks the next one.

    def start_loading(self) -> None:
        if self._listener and not self._table.is_loaded and not self._loading:
            self._loading = asyncio.create_task(self._load())

    def schedule_unload(self) -> None:
        """Starts the idle time afresh."""
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        table = self._table
        may_idle = table.is_solo or (table.allows_absence and table.status == "playing")
        if self._listener and not any(self._subscribers) and table.is_loaded and may_idle:
            self._alarm = asyncio.get_running_loop().call_later(self._unload_seconds, self._unload)

    def end(self) -> None:
        """Cancels the alarm and drops the actor, so that no reference cycle keeps it in memory."""
        self._listener = None
        self.schedule_unload()

    async def _load(self) -> RequestError | None:
        self._clock.pause("load")
        try:
            replayed = await self._replay(self._table.id)
        except Exception as error:
            return self._give_up(error)
        finally:
            self._clock.resume("load")
        if self._listener:
            self._table.reload(replayed.table)
            await self._listener.on_loaded(replayed.fault)
        self._loading = None
        self.schedule_unload()
        return None

    def _give_up(self, error: Exception) -> RequestError | None:
        if not self._listener:
            return None
        if isinstance(error, RequestError) and error.code == ErrorCode.UNAVAILABLE:
            refusal, self._loading = error, None
        else:
            # Its log stays as it is, for a server that has the right rules.
            logger.error("cannot restore table %s: %s", self._table.id, error)
            refusal = archive.cannot_go_on(self._table.id)
        self._listener.on_load_failed(refusal)
        return refusal

    def _unload(self) -> None:
        table, self._alarm = self._table, None
        if self._listener is None or any(self._subscribers):
            return
        if clock_runs(table) and not table.allows_absence:
            return
        kinds = {None if seat == CHANCE else table.seats[seat].kind for seat in table.movers}
        awaits_user = kinds == {"user"}
        if self._listener.is_busy or self._loading or not (awaits_user or table.adjourned):
            self.schedule_unload()
        else:
            table.unload()


async def replay_unfinished(store: Store, share: CpuShare, table_id: str) -> Replayed:
    stored = await store.read(tables.load, table_id)
    assert stored is not None
    return await replay_log(stored, share)


async def replay_log(stored: StoredLog, share: CpuShare) -> Replayed:
    try:
        table = await archive.replay(stored, await load_rules(stored.setup.game), share)
    except FaultyGame as fault:
        if not default_rules(stored.setup.game):
            raise
        logger.error("table %s failed: %s", stored.table_id, fault)
        table = await archive.replay(stored, archive.UnknownRules(stored.setup), share)
        return Replayed(table, fault)
    await share.run(table.list_moves())
    return Replayed(table, None)


def unloaded_table(outline: Outline) -> Table:
    """A table without its log. Only the rules know the mover, so a user is assumed to have it."""
    setup = outline.seating[0]
    assert isinstance(setup, TableCreated)
    table = Table.replay(outline.table_id, archive.UnknownRules(setup), outline.seating)
    table.unload()
    table.game, table.unloaded_plies = archive.listed_rules(setup), outline.plies
    table.time, table.turn_began = outline.time, outline.turn_began
    table.moves_made = [outline.plies // len(table.seats)] * len(table.seats)
    user = next((index for index, seat in enumerate(table.seats) if seat.kind == "user"), None)
    table.adjourned = outline.adjourned
    table.mover = user if table.status == "playing" and not table.adjourned else None
    return table
