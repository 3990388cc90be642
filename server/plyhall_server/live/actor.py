"""The I/O around one live table: commit, then tell.

One commit is in flight at a time. Commands that arrive meanwhile wait, with their arrival time.
"""

from __future__ import annotations

import asyncio
import logging
import sys
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from plyhall_games.core.errors import FAULT_IN_THE_GAME, FaultyGame
from plyhall_protocol.client.replies import Error, Update
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.common.connection import Peer
from plyhall_server.live.feed import FEED_READER
from plyhall_server.live.subscribers import Audience
from plyhall_server.live.timers import Vigil
from plyhall_server.store.engine.committer import Write
from plyhall_server.store.queries import tables
from plyhall_server.table import player_view
from plyhall_server.table.commands import Cancel, Command
from plyhall_server.table.decisions import decide
from plyhall_server.table.events import Ended, Event, Sat, Stood
from plyhall_server.table.player_view import Viewpoint
from plyhall_server.table.state import Table

if TYPE_CHECKING:
    from plyhall_server.live.registry import TableRegistry

logger = logging.getLogger(__name__)

Outcome: TypeAlias = list[Event] | RequestError
OnOutcome: TypeAlias = Callable[[Outcome], None]

_UNSTORABLE = "an error in the database"


def _fault() -> str:
    """What players are told of the exception in hand. Only a user's game has its own words."""
    error = sys.exception()
    return str(error) if isinstance(error, FaultyGame) else FAULT_IN_THE_GAME


def _ignore(_: Outcome) -> None:
    """The server's own commands can lose a race, to a resignation for one, and that is no harm."""


class TableActor:
    def __init__(self, table: Table, hall: TableRegistry) -> None:
        self.table = table
        self.audience = Audience()
        self.vigil = Vigil(table, self.audience, hall.limits, hall.uptime, self.attend)
        self._hall = hall
        self._waiting: deque[tuple[Command, float, OnOutcome]] = deque()
        self._committing = False
        self._retired = False
        self._rating_changes: tuple[float, ...] | None = None
        self._turn_served = -1
        self._thinking: asyncio.Task[None] | None = None

    @property
    def is_on_show(self) -> bool:
        """Whether strangers are told of it. One that awaits its only player's return is not."""
        table = self.table
        is_shelved = table.is_solo and not self.vigil.all_present
        return table.status == "playing" and not table.setup.private and not is_shelved

    def submit(self, command: Command, on_outcome: OnOutcome = _ignore) -> None:
        """`on_outcome` is called once the audience has been told, or with the refusal."""
        self._waiting.append((command, self.vigil.stopwatch.now(), on_outcome))
        self._advance()

    async def ask(self, command: Command) -> None:
        """As `submit`, but raises the refusal."""
        done: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self.submit(command, lambda outcome: None if done.done() else done.set_result(outcome))
        if isinstance(outcome := await done, RequestError):
            raise outcome

    def admit(self, peer: Peer, viewpoint: Viewpoint, after: int, request_id: str) -> Update:
        """Adds a follower, and returns the update that brings it up to date."""
        displaced = self.audience.holder(viewpoint.seat)
        if peer.is_open and self.table.status != "over":
            self.audience.add(peer, viewpoint)
            peer.hosts.add(self)
            if displaced and displaced is not peer:
                news = "you took this seat from another connection"
                displaced.send(
                    Error(
                        code=ErrorCode.DISPLACED,
                        message=news,
                        table=self.table.id,
                        seat=viewpoint.seat,
                    )
                )
                self._forget_if_gone(displaced)
            if viewpoint.seat is not None:
                self.vigil.count_heads()
                self.attend()
        try:
            return self.update(viewpoint, after, with_info=True, request_id=request_id)
        except Exception:
            self.fail()
            raise

    def release(self, peer: Peer, seat: int | None = None) -> None:
        """Stops telling a peer, as one seat or altogether. A seat stays its user's."""
        if seat is None:
            self.audience.remove_spectator(peer)
        for held in self.audience.seats_held(peer):
            if held is not None and seat in (None, held):
                self.audience.vacate(held)
                self.vigil.count_heads()
                self.attend()
        self._forget_if_gone(peer)

    def update(
        self, viewpoint: Viewpoint, after: int, *, with_info: bool = False, request_id: str = ""
    ) -> Update:
        return player_view.update(
            self.table,
            viewpoint,
            after=after,
            now=self.vigil.stopwatch.now(),
            paused=self.vigil.is_paused,
            with_info=with_info,
            rating_changes=self._rating_changes,
            request_id=request_id,
        )

    def announce_clocks(self) -> None:
        if self.table.clocks:
            try:
                self._tell(self.table.sequence)
            except Exception:
                self.fail()

    def tell_feed(self, after: int) -> None:
        table, feed = self.table, self._hall.feed
        if feed is None or table.setup.private or table.status == "waiting":
            return
        if table.ending and table.ending.scores is None and not after:
            return  # It was called off before the feed had said a word of it.
        try:
            feed.publish(self.update(FEED_READER, after, with_info=True), len(table.plies))
        except Exception:
            logger.exception("table %s cannot be put on the feed", table.id)

    def attend(self) -> None:
        """Does what the table now calls for: meets a deadline, or has the house move."""
        if self._committing or self._retired:
            return
        was_paused = self.vigil.is_paused
        if command := self.vigil.overdue():
            self.submit(command)
            return
        if self.vigil.is_paused != was_paused:
            self.announce_clocks()
        if self._turn_served != self.table.turn:
            self._turn_served = self.table.turn
            self._stop_thinking()
            try:
                self._thinking = self._hall.house.take_turn(self)
            except Exception:
                self.fail()

    def retire(self) -> None:
        """Ends all activity, for the end of the game or of the server."""
        self._retired = True
        self.vigil.end()
        self._stop_thinking()

    def fail(self) -> None:
        """Call while handling an exception. A game that raises ends its own table, no other."""
        logger.exception("table %s failed", self.table.id)
        if self.table.status != "over":
            self._waiting.appendleft((Cancel(_fault()), self.table.time, _ignore))
            self._advance()

    def _advance(self) -> None:
        while self._waiting and not self._committing:
            command, arrival, on_outcome = self._waiting.popleft()
            try:
                events = decide(self.table, command, arrival, self._hall.limits.patience)
            except RequestError as refusal:
                on_outcome(refusal)
            except Exception:
                self.fail()
                on_outcome(RequestError(ErrorCode.INTERNAL, _fault()))
            else:
                if events:
                    self._commit(events, on_outcome)
                else:
                    on_outcome(events)

    def _commit(self, events: list[Event], on_outcome: OnOutcome) -> None:
        self._committing = True
        self.vigil.stopwatch.hold("commit")
        change, rows = tables.events_write(self.table, events)
        on_settled = partial(self._committed, events, on_outcome)
        self._hall.store.writer.submit(Write(change, rows, on_settled))

    def _committed(self, events: list[Event], on_outcome: OnOutcome, written: Write) -> None:
        outcome: Outcome = events
        if error := written.error:
            logger.error("table %s: the database refused an event: %r", self.table.id, error)
            outcome = RequestError(ErrorCode.INTERNAL, "the server could not store that")
            # No retry can help, and a table whose log cannot grow cannot go on.
            if isinstance(events[-1], Ended) and events[-1].reason == _UNSTORABLE:
                self.retire()
            else:
                self._waiting.appendleft((Cancel(_UNSTORABLE), self.table.time, _ignore))
        else:
            self._rating_changes = written.result
            try:
                self._apply(events)
            except Exception:
                self.fail()
        self._committing = False
        self.vigil.stopwatch.release("commit")
        if self.table.status == "over":
            self.retire()
            self._hall.close_table(self)
        on_outcome(outcome)
        self._advance()
        self.attend()

    def _apply(self, events: list[Event]) -> None:
        after, had_begun = self.table.sequence, self.table.status != "waiting"
        for event in events:
            self.table.apply(event)
        reseated = isinstance(events[0], (Sat, Stood))
        if isinstance(stood := events[0], Stood) and (peer := self.audience.holder(stood.seat)):
            self.release(peer)
        if reseated:
            self.vigil.count_heads()
            self._hall.note_seats(self)
        self._tell(after, with_info=reseated)
        self.tell_feed(after if had_begun else 0)

    def _tell(self, after: int, *, with_info: bool = False) -> None:
        build = partial(self.update, after=after, with_info=with_info)
        self.audience.publish(build)

    def _forget_if_gone(self, peer: Peer) -> None:
        if not self.audience.follows(peer):
            peer.hosts.discard(self)

    def _stop_thinking(self) -> None:
        if self._thinking:
            self._thinking.cancel()
            self._thinking = None
