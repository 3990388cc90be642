"""Runs one live table: decides each command, commits its events, and only then broadcasts them.

One commit is in flight at a time. Commands that arrive meanwhile wait, with their arrival time.
"""

import asyncio
import contextlib
import logging
import sys
from collections import deque
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from functools import partial

from plyhall_games.core.errors import FAULT_IN_THE_GAME, FaultyGame
from plyhall_protocol.client.replies import ServerMessage, Update
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.jobs.job import Job
from plyhall_server.common.connection import ClientConnection
from plyhall_server.common.cpu_quota import CpuShare, Steps, run_slice
from plyhall_server.common.limits import ServerLimits
from plyhall_server.common.pausable_clock import PausableClock
from plyhall_server.isolation.game import IsolatedGame, run_rules
from plyhall_server.live import proposals
from plyhall_server.live.broadcaster import Broadcaster
from plyhall_server.live.feed import Feed
from plyhall_server.live.flag_timer import FlagTimer
from plyhall_server.live.live_table import OnOutcome, Outcome
from plyhall_server.live.loader import Replay, TableLoader
from plyhall_server.live.server_players import ServerPlayers
from plyhall_server.live.subscribers import Subscribers, displacement
from plyhall_server.store.engine.committer import Write
from plyhall_server.store.engine.writer import Writer
from plyhall_server.store.queries import tables
from plyhall_server.table import equity_scoring, player_view
from plyhall_server.table.commands import Command, MakeMove, ServerAbort, Timeout
from plyhall_server.table.decisions import decide
from plyhall_server.table.events import (
    Ended,
    Event,
    SeatTaken,
    SeatVacated,
)
from plyhall_server.table.hidden_information import Viewer
from plyhall_server.table.state import Table

logger = logging.getLogger(__name__)


_UNSTORABLE = "an error in the database"
_RETRY_SECONDS = 1.0


def _failure_reason() -> str:
    """Describes the current exception to players. Only a user's game gives details."""
    error = sys.exception()
    return str(error) if isinstance(error, FaultyGame) else FAULT_IN_THE_GAME


@dataclass(frozen=True)
class TableServices:
    """What an actor needs from the rest of the server."""

    writer: Writer
    limits: ServerLimits
    uptime: PausableClock
    """The server's time, which is paused during a database outage."""
    server_players: ServerPlayers
    feed: Feed | None
    share: CpuShare
    """For long work that is no one request's."""
    replay: Replay
    on_unloadable: Callable[["TableActor"], None]
    on_seats_changed: Callable[["TableActor"], None]
    on_closed: Callable[["TableActor"], None]


def _ignore(_: Outcome) -> None:
    """Drops an outcome. The server's own commands may harmlessly lose a race to a player's."""


def _has_server_players(table: Table) -> bool:
    """Whether the server may ever have to move. Only built-in facts are sure about chance."""
    is_users_only = all(seat.kind == "user" for seat in table.seats)
    return not is_users_only or table.game.facts.chance or isinstance(table.game, IsolatedGame)


def _may_count_equities(table: Table) -> bool:
    """Whether the next command may end a match's poker game, which can take seconds to score."""
    poker = equity_scoring.game_to_score(table)
    return poker is not None and poker.is_last_hand(table.state)


class TableActor:
    """A `LiveTable` that runs in this process. It and `LoadListener` document shared methods."""

    def __init__(self, table: Table, services: TableServices) -> None:
        self.table = table
        self._services = services
        self._subscribers = Subscribers()
        self._timer = FlagTimer(
            table, self._subscribers, services.limits, services.uptime, self.advance
        )
        self._broadcaster = Broadcaster(table, self._subscribers, self._timer, services.feed)
        self._queue: deque[tuple[Command, float, OnOutcome]] = deque()
        self._committing = False
        self._closed = False
        self._has_server_players = _has_server_players(table)
        self._turn_served = -1
        self._search: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._preparing: asyncio.Task[None] | None = None
        self._readers = 0
        self._loader = TableLoader(
            table,
            self._subscribers,
            self._timer.clock,
            services.replay,
            services.limits.unload_seconds,
            self,
        )

    @property
    def is_busy(self) -> bool:
        return self._committing or self._readers > 0

    @property
    def spectator_count(self) -> int:
        return self._subscribers.spectator_count

    @property
    def seconds_since_move(self) -> float:
        return self._timer.clock.now() - self.table.turn_began

    @property
    def all_present(self) -> bool:
        return self._timer.all_present

    @property
    def is_listed(self) -> bool:
        table = self.table
        is_suspended = table.adjourned or (
            (table.is_solo or table.allows_absence) and not self.all_present
        )
        return table.status == "playing" and not table.setup.private and not is_suspended

    @property
    def is_open_to_all(self) -> bool:
        table = self.table
        if table.status != "waiting" or table.setup.private:
            return False
        has_room = any(not seat.taken and not seat.owner for seat in table.seats)
        creator_seats = table.seats_of(table.setup.creator)
        is_awaited = any(map(self._subscribers.connection_of, creator_seats))
        return has_room and (is_awaited or table.allows_absence)

    async def load(self) -> None:
        await self._loader.load()

    async def prepare(self, viewer: Viewer, after: int, share: CpuShare) -> None:
        self._readers += 1
        try:
            await self.load()
            while True:
                turn = self.table.turn
                with contextlib.suppress(Exception):  # `subscribe` meets it too, and reports it.
                    await share.run(player_view.prepare(self.table, viewer, after))
                while self._preparing:  # Or that broadcast's events would be sent twice.
                    await asyncio.wait([self._preparing])
                if turn == self.table.turn or viewer.seat != self.table.mover:
                    break
        finally:
            self._readers -= 1

    def submit(self, command: Command, on_outcome: OnOutcome | None = None) -> None:
        self._queue.append((command, self._timer.clock.now(), on_outcome or _ignore))
        self._run_queue()

    async def execute(self, command: Command) -> None:
        done: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self.submit(command, lambda outcome: None if done.done() else done.set_result(outcome))
        if isinstance(outcome := await done, RequestError):
            raise outcome

    def subscribe(
        self, client: ClientConnection, viewer: Viewer, after: int, request_id: str
    ) -> Update:
        viewer = viewer._replace(ignored=client.ignored)
        displaced = self._subscribers.connection_of(viewer.seat)
        if client.is_open and self.table.status != "over":
            self._subscribers.add(client, viewer)
            client.table_ids.add(self.table.id)
            if displaced and displaced is not client:
                displaced.send(displacement(self.table.id, viewer.seat))
                self._forget_if_unsubscribed(displaced)
            if viewer.seat is not None:
                self._timer.update_presence()
                self.advance()
        try:
            return self.update(viewer, after, with_info=True, request_id=request_id)
        except Exception:
            self._fail()
            raise

    def unsubscribe(self, client: ClientConnection, seat: int | None = None) -> None:
        if seat is None:
            self._subscribers.remove_spectator(client)
        for held in self._subscribers.seats_held(client):
            if held is not None and seat in (None, held):
                self._subscribers.vacate(held)
                self._timer.update_presence()
                self.advance()
        self._forget_if_unsubscribed(client)
        self._loader.schedule_unload()

    def update_ignored(self, client: ClientConnection) -> None:
        self._subscribers.update_ignored(client)

    def seats_held(self, client: ClientConnection) -> dict[int | None, Viewer]:
        return self._subscribers.seats_held(client)

    def connection_of(self, seat: int | None) -> ClientConnection | None:
        return self._subscribers.connection_of(seat)

    def publish(self, message_for: Callable[[Viewer], ServerMessage | None]) -> None:
        self._subscribers.publish(message_for)

    def note_restart(self, idle_seconds: float, served_seconds: float) -> None:
        self._timer.note_restart(idle_seconds, served_seconds)

    def excuse(self, client: ClientConnection, seconds: float) -> None:
        """Follows a time in which a player's server could not be heard."""
        if seats := self._subscribers.seats_held(client):
            self._timer.start_grace()
            if seats.keys() & self.table.movers and not self._committing:
                self._timer.give_back(seconds)

    def note_stall(self) -> None:
        """Follows a long stall. Clients' clocks ran on, and some will have hung up."""
        self._timer.start_grace()
        self.announce_clocks()

    @property
    def bars_marks(self) -> bool:
        return self._broadcaster.bars_marks

    def update(
        self, viewer: Viewer, after: int, *, with_info: bool = False, request_id: str = ""
    ) -> Update:
        return self._broadcaster.update(viewer, after, with_info=with_info, request_id=request_id)

    def announce_clocks(self) -> None:
        if self.table.clocks and not self._preparing:
            try:
                self._broadcaster.announce_clocks()
            except Exception:
                self._fail()

    def publish_to_feed(self, after: int) -> None:
        self._broadcaster.publish_to_feed(after)

    def advance(self) -> None:
        """Applies an expired timeout, or starts the move of the AI, `random` or chance."""
        if self._committing or self._closed:
            return
        was_paused = self._timer.is_paused
        command = self._timer.expired_command()
        if not self.table.is_loaded:
            if command:
                self._loader.start_loading()
            return
        if command:
            self.submit(command)
            return
        if self._timer.is_paused != was_paused:
            self.announce_clocks()
        if self._has_server_players and self._turn_served != self.table.turn:
            self._turn_served = self.table.turn
            self._cancel_search()
            try:
                self._search = self._services.server_players.take_turn(self)
            except Exception:
                self._fail()

    def close(self) -> None:
        """Stops the timer and the AI, when the game ends or the server stops."""
        self._closed = True
        self._timer.end()
        self._cancel_search()
        self._loader.end()

    async def on_loaded(self, fault: FaultyGame | None) -> None:
        self._has_server_players, self._turn_served = _has_server_players(self.table), -1
        if fault:
            self._abort_next(str(fault))
        self._run_queue()
        self.advance()
        with contextlib.suppress(RequestError):
            if not self._closed:
                await self.execute(Timeout())  # Whoever waits must not see a game that is overdue.

    def on_load_failed(self, error: RequestError) -> None:
        if error.code == ErrorCode.UNAVAILABLE:
            asyncio.get_running_loop().call_later(_RETRY_SECONDS, self.advance)
        else:
            self.close()
            self._services.on_unloadable(self)
        while self._queue:
            self._queue.popleft()[2](error)

    def _abort_next(self, reason: str) -> None:
        self._queue.appendleft((ServerAbort(reason), self.table.time, _ignore))

    def _spawn(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _fail(self) -> None:
        """Logs the current exception and aborts this table, so that no other is affected."""
        logger.exception("table %s failed", self.table.id)
        if self.table.status != "over":
            self._abort_next(_failure_reason())
            self._run_queue()

    def _run_queue(self) -> None:
        if not self.table.is_loaded:
            self._loader.start_loading()
            return
        while self._queue and not self._committing:
            command, arrival, on_outcome = self._queue.popleft()
            decision = partial(decide, self.table, command, arrival, self._services.limits.timeouts)
            if type(self.table.game) is IsolatedGame:  # `isinstance` is slow on an abstract class.
                self._decide_later(run_rules(self.table.game, decision), on_outcome)
            elif _may_count_equities(self.table):
                self._decide_later(asyncio.to_thread(decision), on_outcome)
            elif job := proposals.job_after(self.table, command, self._subscribers):
                self._decide_later(self._with_proposal(command, arrival, job), on_outcome)
            else:
                self._act_on(decision, on_outcome)

    async def _with_proposal(self, move: Command, arrival: float, job: Job) -> list[Event]:
        assert isinstance(move, MakeMove)
        if result := await self._services.server_players.propose(self.table, job):
            move = proposals.with_marks(self.table, move, result)
        return decide(self.table, move, arrival, self._services.limits.timeouts)

    def _decide_later(
        self, decision: Coroutine[None, None, list[Event]], on_outcome: OnOutcome
    ) -> None:
        """Holds other commands and the clocks, as a commit does, until a decision is ready."""
        self._committing = True
        self._timer.clock.pause("commit")
        self._spawn(self._act_once_decided(asyncio.create_task(decision), on_outcome))

    async def _act_once_decided(
        self, decided: asyncio.Task[list[Event]], on_outcome: OnOutcome
    ) -> None:
        await asyncio.wait([decided])
        if self._closed and self.table.status != "over":
            await asyncio.gather(decided, return_exceptions=True)
            return  # The server is stopping, and the client sends it again to the next one.
        self._committing = False
        self._timer.clock.resume("commit")
        self._act_on(decided.result, on_outcome)
        self._run_queue()
        self.advance()

    def _act_on(self, decision: Callable[[], list[Event]], on_outcome: OnOutcome) -> None:
        try:
            events = decision()
        except RequestError as refusal:
            on_outcome(refusal)
        except Exception:
            self._fail()
            on_outcome(RequestError(ErrorCode.INTERNAL, _failure_reason()))
        else:
            if events:
                self._commit(events, on_outcome)
            else:
                on_outcome(events)

    def _commit(self, events: list[Event], on_outcome: OnOutcome) -> None:
        self._committing = True
        self._timer.clock.pause("commit")
        change, rows = tables.events_write(self.table, events)
        on_settled = partial(self._committed, events, on_outcome)
        self._services.writer.submit(Write(change, rows, on_settled))

    def _committed(self, events: list[Event], on_outcome: OnOutcome, written: Write) -> None:
        outcome: Outcome = events
        if error := written.error:
            logger.error("table %s: the database refused an event: %r", self.table.id, error)
            outcome = RequestError(ErrorCode.INTERNAL, "the server could not store that")
            # No retry can help, and a table whose log cannot grow cannot go on.
            if isinstance(events[-1], Ended) and events[-1].reason == _UNSTORABLE:
                self.close()
            else:
                self._abort_next(_UNSTORABLE)
        else:
            self._broadcaster.rating_changes = written.result
            try:
                announce = self._apply(events)
                if self.table.has_many_moves and not run_slice(steps := self._prepare_mover()):
                    self._preparing = self._spawn(
                        self._announce_later(
                            steps, announce, partial(self._settle, events, on_outcome)
                        )
                    )
                    return
                announce()
            except Exception:
                self._fail()
        self._settle(outcome, on_outcome)

    def _prepare_mover(self) -> Steps:
        yield from self.table.list_moves()
        if viewer := self._subscribers.viewer_of(self.table.mover):
            yield from player_view.prepare(self.table, viewer, self.table.sequence)

    async def _announce_later(
        self, steps: Steps, announce: Callable[[], None], settle: Callable[[], None]
    ) -> None:
        """Finishes a commit after a position with many moves. The clocks stay paused."""
        try:
            await self._services.share.run(steps)
            announce()
        except Exception:
            self._fail()
        self._preparing = None
        settle()

    def _settle(self, outcome: Outcome, on_outcome: OnOutcome) -> None:
        self._committing = False
        self._timer.clock.resume("commit")
        if self.table.status == "over":
            self.close()
            for client in self._subscribers:
                client.table_ids.discard(self.table.id)
            self._services.on_closed(self)
        on_outcome(outcome)
        if self._queue:
            self._run_queue()
        self.advance()

    def _apply(self, events: list[Event]) -> Callable[[], None]:
        """Applies committed events, and returns the function that broadcasts them."""
        after, had_begun = self.table.sequence, self.table.status != "waiting"
        for event in events:
            self.table.apply(event)
        first = events[0]
        if isinstance(first, SeatVacated) and (client := self.connection_of(first.seat)):
            self.unsubscribe(client)
        if isinstance(first, (SeatTaken, SeatVacated)):
            self._timer.update_presence()
            self._services.on_seats_changed(self)
        return partial(self._broadcaster.announce_events, events, after, had_begun)

    def _forget_if_unsubscribed(self, client: ClientConnection) -> None:
        if not self._subscribers.includes(client):
            client.table_ids.discard(self.table.id)

    def _cancel_search(self) -> None:
        if self._search:
            self._search.cancel()
            self._search = None
