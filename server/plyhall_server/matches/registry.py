"""The matches of one server: begins them, resumes them, and finds them by name."""

import asyncio
import logging
import sys

from plyhall_games.catalog import load_game
from plyhall_protocol.client.matches import Opening
from plyhall_protocol.client.replies import Error, MatchReport
from plyhall_protocol.client.requests import StartMatch
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import NAME_RULE, is_name, name_key
from plyhall_server.common.connection import Peer
from plyhall_server.common.ids import derive_id
from plyhall_server.live.registry import TableRegistry
from plyhall_server.matches import checks
from plyhall_server.matches.scheduler import Director
from plyhall_server.matches.standings import Scoreboard
from plyhall_server.store.queries import matches as stored_matches
from plyhall_server.store.queries.matches import StoredMatch
from plyhall_server.table import chance
from plyhall_server.table.state import Table

logger = logging.getLogger(__name__)

_MAX_MATCHES_A_USER = 8


class Matches:
    def __init__(self, hall: TableRegistry) -> None:
        self._hall = hall
        self._directors: dict[str, Director] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._starting = asyncio.Lock()
        hall.on_table_closed = self._on_table_closed
        hall.on_peer_left = self._on_peer_left

    def running(self) -> tuple[str, ...]:
        return tuple(director.match.name for director in self._directors.values())

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def start(self, peer: Peer, request: StartMatch, book: list[Opening]) -> MatchReport:
        owner = name_key(peer.require_name())
        if not is_name(request.name):
            raise RequestError(ErrorCode.BAD_REQUEST, f"a match's name is {NAME_RULE}")
        settings = checks.checked_settings(request.settings)
        if owner not in self._hall.house.operators:
            checks.check_fair_use(settings, self._hall.limits.ai_seconds_per_move)
        for style in {entrant.style for entrant in settings.entrants if entrant.kind == "ai"}:
            self._hall.house.check_ai(settings.game, owner, style)
        name = f"{owner}/{request.name}"
        dice_key = chance.new_key() if settings.mirror_dice else None
        asked = StoredMatch(_match_id(name), name, owner, settings, [], dice_key)
        if book:
            asked = asked._replace(book=await checks.checked_book(load_game(settings.game), book))
        async with self._starting:
            match = await self._stored_or_new(peer, asked)
            director = self._directors.get(match.id) or await self._direct(match)
            if peer.is_open:
                director.attach(peer, request.concurrency, request.wait)
        return director.report()

    async def find(self, peer: Peer, reference: str) -> StoredMatch:
        """`reference` is `owner/name`, or the bare name of one of the peer's own."""
        match_id = _match_id(reference if "/" in reference else f"{peer.user or ''}/{reference}")
        if director := self._directors.get(match_id):
            return director.match
        if match := await self._hall.store.read(stored_matches.load, match_id):
            return match
        raise RequestError(
            ErrorCode.NOT_FOUND, f"there is no match {reference[:80]!r}; try OWNER/NAME"
        )

    async def report(self, match: StoredMatch) -> MatchReport:
        if director := self._directors.get(match.id):
            return director.report()
        scoreboard = await self._scoreboard(match)
        return scoreboard.report(match.name, finished=scoreboard.is_settled, whole=True)

    async def _stored_or_new(self, peer: Peer, asked: StoredMatch) -> StoredMatch:
        others = [each for each in self._of(asked.owner) if each.match.id != asked.id]
        if len(others) >= _MAX_MATCHES_A_USER and not peer.operator:
            raise RequestError(ErrorCode.LIMIT, f"you have {len(others)} matches running already")
        store = self._hall.store
        # It is read back, since the write of a runner who was cut off may get in first.
        while (stored := await store.read(stored_matches.load, asked.id)) is None:
            if asked.settings.book and not asked.book:
                raise RequestError(
                    ErrorCode.BOOK_NEEDED, "this match is new; send its openings first"
                )
            await store.write(stored_matches.save, asked)
            logger.info("match %s begins", asked.name)
        checks.check_same(stored.name, stored.settings, asked.settings)
        await store.read(stored_matches.check_live_tables, stored.id)
        return stored

    async def _direct(self, match: StoredMatch) -> Director:
        # Listed before the results are read, so that a game which ends meanwhile is not missed.
        tables = [
            host.table for host in self._hall.hosts.values() if _match_of(host.table) == match.id
        ]
        scoreboard = await self._scoreboard(match)
        director = Director(self._hall, match, scoreboard, tables, lambda: self._room(match.owner))
        self._directors[match.id] = director
        for table in tables:
            if table.id not in self._hall.hosts:
                director.note_closed(table)
        task = asyncio.create_task(self._run(director))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return director

    async def _run(self, director: Director) -> None:
        try:
            await director.run()
        except Exception:
            logger.exception("match %s failed", director.match.name)
            if director.runner:
                director.runner.send(Error(code=ErrorCode.INTERNAL, message="the match failed"))
        finally:
            del self._directors[director.match.id]

    async def _scoreboard(self, match: StoredMatch) -> Scoreboard:
        results = await self._hall.store.read(stored_matches.results, match.id)
        seats = len(load_game(match.settings.game).facts.seats)
        return await asyncio.to_thread(Scoreboard, match.settings, seats, results)

    def _of(self, owner: str) -> list[Director]:
        return [each for each in self._directors.values() if each.match.owner == owner]

    def _room(self, owner: str) -> int:
        if owner in self._hall.house.operators:
            return sys.maxsize
        in_use = sum(director.table_count for director in self._of(owner))
        return self._hall.limits.tables_per_user - in_use

    def _on_table_closed(self, table: Table) -> None:
        if director := self._directors.get(_match_of(table)):
            director.note_closed(table)

    def _on_peer_left(self, peer: Peer) -> None:
        for director in self._directors.values():
            if director.runner is peer:
                director.detach()


def _match_id(name: str) -> str:
    return derive_id("match", name_key(name))


def _match_of(table: Table) -> str:
    return table.setup.match.match if table.setup.match else ""
