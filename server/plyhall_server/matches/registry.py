"""The registry of a server's matches."""

import asyncio
import logging
import sys
from weakref import WeakValueDictionary

from msgspec.structs import replace

from plyhall_games.core.errors import FaultyGame
from plyhall_protocol.client.matches import Opening
from plyhall_protocol.client.replies import Error, MatchReport
from plyhall_protocol.client.requests import StartMatch, StopMatch
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import NAME_RULE, is_name, name_key
from plyhall_server.common.connection import ClientConnection
from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.common.ids import derive_id
from plyhall_server.common.limits import ServerLimits
from plyhall_server.common.peers import Peers
from plyhall_server.isolation.user_games import load_rules
from plyhall_server.live.ai_quota import AiQuota
from plyhall_server.live.presence import Presence
from plyhall_server.live.registry import TableRegistry
from plyhall_server.matches import checks, resuming
from plyhall_server.matches.availability import Availability, MatchGames
from plyhall_server.matches.reports import StoredReports
from plyhall_server.matches.scheduler import MatchScheduler
from plyhall_server.store.queries import matches as stored_matches
from plyhall_server.store.queries.matches import StoredMatch
from plyhall_server.store.queries.storage_quota import check_storage_quota
from plyhall_server.store.store import Store
from plyhall_server.table import chance
from plyhall_server.table.state import Table

logger = logging.getLogger(__name__)

_MAX_MATCHES_PER_USER = 8


class MatchRegistry:
    """Starts and resumes matches, and finds them by name."""

    def __init__(
        self,
        tables: TableRegistry,
        presence: Presence,
        store: Store,
        ai_quota: AiQuota,
        peers: Peers,
        limits: ServerLimits,
    ) -> None:
        self._tables = tables
        self._presence = presence
        self._store = store
        self._ai_quota = ai_quota
        self._limits = limits
        self._running = peers.procedure("matches", self._running_here)
        self._match_games = MatchGames(tables, peers)
        self._reports = StoredReports(store)
        self._schedulers: dict[str, MatchScheduler] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._start_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        tables.close_listeners.append(self._on_table_closed)
        presence.disconnect_listeners.append(self._on_disconnect)

    async def running(self) -> tuple[str, ...]:
        return tuple(name for part in await self._running.everywhere() for name in part)

    async def _running_here(self) -> list[str]:
        return [scheduler.match.name for scheduler in self._schedulers.values()]

    def stop(self) -> None:
        self._reports.stop()
        for task in self._tasks:
            task.cancel()

    async def start(
        self, client: ClientConnection, request: StartMatch, book: list[Opening], share: CpuShare
    ) -> MatchReport:
        owner = name_key(client.require_name())
        if not is_name(request.name):
            raise RequestError(ErrorCode.BAD_REQUEST, f"a match's name is {NAME_RULE}")
        settings = checks.checked_settings(request.settings)
        if owner not in self._presence.operators:
            checks.check_fair_use(settings, self._limits.ai_seconds_per_move)
        for options in {(each.style, each.elo) for each in settings.entrants if each.kind == "ai"}:
            self._ai_quota.check(settings.game, owner, *options)
        name = f"{owner}/{request.name}"
        dice_key = chance.new_key() if settings.mirror_dice else None
        asked = StoredMatch(_match_id(name), name, owner, settings, [], dice_key)
        if book:
            game = await load_rules(settings.game)
            asked = asked._replace(book=await checks.checked_book(game, book, share))
        # A lock for each owner, since resuming a long match takes seconds.
        async with self._start_locks.setdefault(owner, asyncio.Lock()):
            stored = await self._stored_or_new(client, asked)
            match = resuming.resumed(stored, asked, may_resize=request.resize)
            if match is not stored:
                await self._check_storage(client)
                await self._replan(match)
            scheduler = self._schedulers.get(match.id) or await self._start_scheduler(match)
            if client.is_open:
                scheduler.attach(client, request.concurrency, request.wait)
        return await scheduler.report(share)

    async def stop_match(self, client: ClientConnection, request: StopMatch) -> None:
        owner = name_key(client.require_name())
        async with self._start_locks.setdefault(owner, asyncio.Lock()):
            match = await self._store.read(
                stored_matches.load, _match_id(f"{owner}/{request.name}")
            )
            if match is None:
                raise RequestError(ErrorCode.NOT_FOUND, f"you have no match {request.name!r}")
            if request.end:
                await self._replan(match._replace(ended=True))
            elif scheduler := self._schedulers.get(match.id):
                scheduler.stop()

    async def find(self, client: ClientConnection, reference: str) -> StoredMatch:
        """Finds a match by `owner/name`, or one of the client's own by its bare name.

        Its book may be left out.
        """
        match_id = _match_id(reference if "/" in reference else f"{client.user or ''}/{reference}")
        if scheduler := self._schedulers.get(match_id):
            return scheduler.match
        if match := await self._store.read(stored_matches.load, match_id, with_book=False):
            return match
        raise RequestError(
            ErrorCode.NOT_FOUND, f"there is no match {reference[:80]!r}; try OWNER/NAME"
        )

    async def report(self, match: StoredMatch, share: CpuShare) -> MatchReport:
        if scheduler := self._schedulers.get(match.id):
            return await scheduler.report(share)
        return await self._reports.get(match)

    async def _replan(self, match: StoredMatch) -> None:
        await self._store.write(stored_matches.update, match)
        if scheduler := self._schedulers.get(match.id):
            scheduler.replan(match)

    async def _stored_or_new(self, client: ClientConnection, asked: StoredMatch) -> StoredMatch:
        others = [each for each in self._schedulers_of(asked.owner) if each.match.id != asked.id]
        if len(others) >= _MAX_MATCHES_PER_USER and not client.operator:
            raise RequestError(ErrorCode.LIMIT, f"you have {len(others)} matches running already")
        # It is read back, since the write of a runner who was cut off may get in first.
        while (stored := await self._store.read(stored_matches.load, asked.id)) is None:
            if asked.settings.book and not asked.book:
                raise RequestError(
                    ErrorCode.BOOK_NEEDED, "this match is new; send its openings first"
                )
            await self._check_storage(client)
            await self._store.write(stored_matches.save, asked)
            logger.info("match %s begins", asked.name)
        await self._store.scan(stored_matches.check_live_tables, stored.id)
        return stored

    async def _start_scheduler(self, match: StoredMatch) -> MatchScheduler:
        # Listed before the results are read, so that a game which ends meanwhile is not missed.
        tables = [live.table for live in self._tables.values() if _match_of(live.table) == match.id]
        standings = await self._reports.standings(match)
        scheduler = MatchScheduler(
            match,
            standings,
            tables,
            self._tables,
            Availability(self._match_games, self._presence, self._tables.uptime.now, match),
            self._ai_quota,
            lambda: self._free_tables(match.owner),
            self._check_storage,
        )
        self._schedulers[match.id] = scheduler
        for table in tables:
            if table.id not in self._tables:
                scheduler.note_closed(table)
        task = asyncio.create_task(self._run(scheduler))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return scheduler

    async def _run(self, scheduler: MatchScheduler) -> None:
        try:
            report = await scheduler.run()
        except Exception as error:
            logger.exception("match %s failed", scheduler.match.name)
            if scheduler.runner:
                cause = str(error) if isinstance(error, FaultyGame) else "the match failed"
                scheduler.runner.send(Error(code=ErrorCode.INTERNAL, message=cause))
            return
        finally:
            del self._schedulers[scheduler.match.id]
        players = tuple(replace(player, declines=None) for player in report.players)
        await self._reports.save(
            scheduler.match, report.games, replace(report, absent=(), players=players)
        )

    async def _check_storage(self, client: ClientConnection) -> None:
        await check_storage_quota(self._store, client, self._limits.storage_megabytes_per_user)

    def _schedulers_of(self, owner: str) -> list[MatchScheduler]:
        return [each for each in self._schedulers.values() if each.match.owner == owner]

    def _free_tables(self, owner: str) -> int:
        if owner in self._presence.operators:
            return sys.maxsize
        in_use = sum(scheduler.table_count for scheduler in self._schedulers_of(owner))
        return self._limits.tables_per_user - in_use

    def _on_table_closed(self, table: Table) -> None:
        if scheduler := self._schedulers.get(_match_of(table)):
            scheduler.note_closed(table)

    def _on_disconnect(self, client: ClientConnection) -> None:
        for scheduler in self._schedulers.values():
            if scheduler.runner is client:
                scheduler.detach()


def _match_id(name: str) -> str:
    return derive_id("match", name_key(name))


def _match_of(table: Table) -> str:
    return table.setup.match.match if table.setup.match else ""
