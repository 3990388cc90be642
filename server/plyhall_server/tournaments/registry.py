"""The registry of tournaments: it creates and restores them, and brings them their results."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Container
from typing import Final
from weakref import WeakValueDictionary

from plyhall_protocol.client.tournaments import TournamentInfo
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.common.connection import ClientConnection
from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.common.ids import tournament_id
from plyhall_server.common.peers import Peers
from plyhall_server.store.queries import tournaments as queries
from plyhall_server.table.state import Table
from plyhall_server.tournaments import event_log
from plyhall_server.tournaments.actor import TournamentActor, TournamentServices
from plyhall_server.tournaments.core import commands, events
from plyhall_server.tournaments.game_tables import result_of
from plyhall_server.tournaments.results import reports

logger = logging.getLogger(__name__)

MAX_UNFINISHED: Final = 100
_FINISHED_IN_MEMORY: Final = 8


def no_such_tournament(name: str) -> RequestError:
    return RequestError(ErrorCode.NOT_FOUND, f"no tournament here is named {name[:64]!r}")


class TournamentRegistry:
    """Finds the one actor of each tournament. A finished one is loaded when it is asked for."""

    def __init__(self, services: TournamentServices, peers: Peers) -> None:
        self._describe = peers.procedure("tournaments", self._describe_here)
        self._services = services
        self._actors: WeakValueDictionary[str, TournamentActor] = WeakValueDictionary()
        self._unfinished: dict[str, TournamentActor] = {}
        self._finished: deque[TournamentActor] = deque(maxlen=_FINISHED_IN_MEMORY)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        services.tables.close_listeners.append(self._on_table_closed)
        services.presence.disconnect_listeners.append(self._on_disconnect)

    async def restore(self, keys: Container[str] | None = None) -> None:
        """Resumes the unfinished ones, or those among `keys`, once their tables are restored."""
        for key in await self._services.store.read(queries.unfinished):
            try:
                if keys is None or key in keys:
                    await self._load(key)
            except RequestError as error:
                if error.code == ErrorCode.UNAVAILABLE:
                    raise
                logger.error("cannot restore tournament %s: %s", key, error)

    def stop(self) -> None:
        for actor in self._actors.values():
            actor.stop()

    async def describe(self, keys: list[str]) -> dict[str, TournamentInfo]:
        """Those of them that some server has in memory."""
        return {
            k: info for part in await self._describe.everywhere(keys) for k, info in part.items()
        }

    async def _describe_here(self, keys: list[str]) -> dict[str, TournamentInfo]:
        described = {}
        for key in keys:
            if actor := self._actors.get(key):
                described[key] = reports.info(actor.tournament, time.time())
                await asyncio.sleep(0)
        return described

    async def find(self, name: str) -> TournamentActor:
        if actor := await self._load(tournament_id(name)):
            return actor
        raise no_such_tournament(name)

    async def create(self, created: events.Created) -> TournamentActor:
        """Stores a tournament and runs it, even if the caller is cancelled meanwhile."""
        self._release_finished()
        if len(self._unfinished) >= MAX_UNFINISHED:
            message = f"this server has {MAX_UNFINISHED} unfinished tournaments; finish one first"
            raise RequestError(ErrorCode.LIMIT, message)

        async def store_and_load() -> TournamentActor:
            await event_log.create(self._services.store, created)
            return await self.find(created.name)

        actor = await asyncio.shield(store_and_load())
        stored = actor.tournament.created
        if stored != created and not (created.request and stored.request == created.request):
            message = f"there is a tournament named {stored.name} already; choose another name"
            raise RequestError(ErrorCode.CONFLICT, message)
        return actor

    def remove_everywhere(self, user: str) -> None:
        """Ends a banned user's pairings."""
        for actor in self._unfinished.values():
            actor.submit(commands.Remove(user))

    async def _load(self, key: str) -> TournamentActor | None:
        async with self._locks.setdefault(key, asyncio.Lock()):
            if actor := self._actors.get(key):
                return actor
            if not (tournament := await event_log.load(self._services.store, key, CpuShare())):
                return None
            actor = self._actors[key] = self._unfinished[key] = TournamentActor(
                tournament, self._services
            )
            self._release_finished()
            actor.wake()
            return actor

    def _release_finished(self) -> None:
        for key, actor in list(self._unfinished.items()):
            if actor.tournament.status == "over":
                self._finished.append(self._unfinished.pop(key))

    def _on_table_closed(self, table: Table) -> None:
        context = table.setup.tournament
        if context and (actor := self._unfinished.get(tournament_id(context.name))):
            result = result_of([entry.event for entry in table.log])
            actor.submit(commands.ReportEnding(context.game_number, result))

    def _on_disconnect(self, client: ClientConnection) -> None:
        for actor in self._actors.values():
            actor.followers.discard(client)
