"""Runs one tournament: decides each command, commits its events, and only then acts on them."""

import asyncio
import logging
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from msgspec.structs import replace

from plyhall_protocol.client.tournaments import (
    TournamentChanged,
    TournamentGame,
    TournamentStanding,
)
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key
from plyhall_server.common.connection import ClientConnection, send_to_each
from plyhall_server.common.cpu_quota import CpuShare, Steps
from plyhall_server.live.presence import Presence
from plyhall_server.live.registry import TableRegistry
from plyhall_server.store.store import Store
from plyhall_server.tournaments import event_log
from plyhall_server.tournaments.core import commands, events
from plyhall_server.tournaments.core.decisions import decide
from plyhall_server.tournaments.core.events import Event
from plyhall_server.tournaments.core.state import Tournament
from plyhall_server.tournaments.game_tables import GameTables
from plyhall_server.tournaments.notices import notices
from plyhall_server.tournaments.pairing import arena, dutch, schedule
from plyhall_server.tournaments.provisional_round import ProvisionalRound
from plyhall_server.tournaments.results.standings import standings
from plyhall_server.tournaments.wave_size import WaveSize

logger = logging.getLogger(__name__)

_WAVE_SECONDS: Final = 0.25
_RETRY_SECONDS: Final = 5.0
_MAX_SLEEP_SECONDS: Final = 30.0
"""Start times are by the wall clock, which a timer does not follow through a suspension."""
_MIN_REFRESH_SECONDS: Final = 0.1
_REFRESH_SECONDS_PER_VIEWER: Final = 0.01


@dataclass(frozen=True)
class TournamentServices:
    """What an actor needs from the rest of the server."""

    store: Store
    tables: TableRegistry
    presence: Presence


class _Queued(NamedTuple):
    command: commands.Command
    done: asyncio.Future[RequestError | None]


class TournamentActor:
    """The one owner of a tournament. All that it knows can be restored from the log."""

    def __init__(self, tournament: Tournament, services: TournamentServices) -> None:
        self.tournament = tournament
        """The committed state. It is replaced and never changed, so a reader may keep it."""
        self.followers: set[ClientConnection] = set()
        """The connections to tell of the next change."""
        self._services = services
        self._loop = asyncio.get_running_loop()
        self._share = CpuShare()
        self._tables = GameTables(services.tables, services.store)
        self._provisional = ProvisionalRound(self._share, self._tell_followers_soon)
        self._queue: list[_Queued] = []
        self._task: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._refresh: asyncio.TimerHandle | None = None
        self._next_step = 0.0
        self._wave_size, self._last_wave = WaveSize(), 0
        self._is_stopped = False
        self._standings: tuple[Tournament, asyncio.Task[tuple[TournamentStanding, ...]]] | None = (
            None
        )

    def submit(self, command: commands.Command) -> asyncio.Future[RequestError | None]:
        """Queues a command. The future gives its refusal, or `None` once it is committed."""
        self._queue.append(queued := _Queued(command, self._loop.create_future()))
        self.wake()
        return queued.done

    async def execute(self, command: commands.Command) -> None:
        """Submits a command and waits for it. Raises `RequestError` if it is refused."""
        if refusal := await asyncio.shield(self.submit(command)):
            raise refusal

    async def settle(self) -> None:
        """Waits until whatever is due has been done, such as the pairing of a round."""
        if self._task and not self.tournament.is_arena:
            await asyncio.wait([self._task])

    async def ranked(self) -> tuple[Tournament, tuple[TournamentStanding, ...]]:
        """The tournament and its standings, which are worked out once for each change."""
        if self._standings is None or self._standings[0] is not self.tournament:
            work = self._share.compute(standings(self.tournament))
            self._standings = self.tournament, asyncio.create_task(work)
        tournament, task = self._standings
        return tournament, await asyncio.shield(task)

    def next_games(self) -> tuple[TournamentGame, ...]:
        """The provisional pairings between rounds. Followers are told when they are ready."""
        return () if self._is_stopped else self._provisional.games(self.tournament)

    def wake(self) -> None:
        if self._task is None and not self._is_stopped:
            if self._alarm:
                self._alarm.cancel()
            self._task = asyncio.create_task(self._run())

    def stop(self) -> None:
        self._is_stopped = True
        for pending in (self._task, self._alarm, self._refresh, self._provisional):
            if pending:
                pending.cancel()

    async def _run(self) -> None:
        try:
            if self._queue:  # First, so that an event whose tables cannot open can still be ended.
                await self._run_commands()
            await self._follow_with_tables()
            while self._queue or self._seconds_until_due() <= 0:
                if self._queue:
                    await self._run_commands()
                if self._seconds_until_due() <= 0:
                    await self._take_step()
            wait = self._seconds_until_due()
        except Exception:
            logger.exception("tournament %s failed, and will go on", self.tournament.name)
            self._tables.forget()
            await asyncio.sleep(_RETRY_SECONDS)
            wait = 0
        self._task = None
        if wait < math.inf:
            self._alarm = self._loop.call_later(min(wait, _MAX_SLEEP_SECONDS), self.wake)

    def _seconds_until_due(self) -> float:
        return max(schedule.due(self.tournament) - time.time(), self._next_step - self._loop.time())

    async def _run_commands(self) -> None:
        """Commits the waiting commands together, since an arena's results come many to a commit."""
        batch, self._queue = self._queue, []
        draft, new = self.tournament.copy(), list[Event]()
        outcomes: list[RequestError | None] = []

        def steps() -> Steps:
            for queued in batch:
                try:
                    decided = decide(draft, queued.command, time.time())
                except RequestError as refusal:
                    outcomes.append(refusal)
                    continue
                for event in decided:
                    draft.apply(event)
                new.extend(decided)
                outcomes.append(None)
                yield

        try:
            await self._share.run(steps())
            await self._commit(draft, new)
        except Exception:
            outcomes = [RequestError(ErrorCode.INTERNAL, "the server could not store that")] * len(
                batch
            )
            raise
        finally:
            if not self._is_stopped:
                for queued, outcome in zip(batch, outcomes, strict=True):
                    queued.done.set_result(outcome)
        await self._act_on(new)

    async def _take_step(self) -> None:
        tournament = self.tournament
        self._provisional.cancel()
        room = arena.Room(
            self._services.presence.clients_by_user, self._wave_size.next(self._last_wave)
        )
        new = await schedule.next_events(
            tournament, time.time(), room, dutch.run_engine, self._share
        )
        if tournament.is_arena:
            self._last_wave = sum(
                len(each.pairings) for each in new if isinstance(each, events.Paired)
            )
            self._next_step = self._loop.time() + _WAVE_SECONDS
        if not new or any(isinstance(each.command, commands.Remove) for each in self._queue):
            return  # Someone who was removed or banned during the pairing must not be in it.
        now, draft = time.time(), tournament.copy()
        new = [replace(event, at=now) for event in new]
        for event in new:
            draft.apply(event)
        await self._commit(draft, new)
        await self._act_on(new)

    async def _commit(self, draft: Tournament, new: Sequence[Event]) -> None:
        if new:
            await event_log.append(self._services.store, draft, new)
            self.tournament = draft
        if not all(isinstance(event, (events.Announced, events.RoundCalled)) for event in new):
            self._provisional.forget()

    async def _act_on(self, new: Sequence[Event]) -> None:
        if not new:
            return
        tournament, presence = self.tournament, self._services.presence

        def tell() -> Steps:
            for event in new:
                for name, notice in notices(tournament, event):
                    presence.send_to_user(name_key(name), notice)
                    yield

        await self._follow_with_tables()
        await self._share.run(tell())
        self._tell_followers_soon()
        if any(isinstance(event, events.Finished) for event in new):
            logger.info("tournament %s is over", tournament.name)

    async def _follow_with_tables(self) -> None:
        for missed in await self._tables.follow(self.tournament):
            self.submit(missed)

    def _tell_followers_soon(self) -> None:
        if self.followers and not self._refresh:
            # Every follower will ask for a report, so a crowd hears of changes less often.
            delay = max(_MIN_REFRESH_SECONDS, _REFRESH_SECONDS_PER_VIEWER * len(self.followers))
            self._refresh = self._loop.call_later(delay, self._tell_followers)

    def _tell_followers(self) -> None:
        followers, self.followers, self._refresh = self.followers, set(), None
        send_to_each(followers, TournamentChanged(tournament=self.tournament.name))
