"""The registry of tournaments: it creates and restores them, and brings them their results."""

import asyncio
import logging
from collections import deque
from typing import Final
from weakref import WeakValueDictionary

from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.common.connection import ClientConnection
from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.common.ids import tournament_id
from plyhall_server.store.queries import tournaments as queries
from plyhall_server.table.state import Table
from plyhall_server.tournaments import event_log
from plyhall_server.tournaments.actor import TournamentActor, TournamentServices
from plyhall_server.tournaments.core import commands, events
from plyhall_server.tournaments.game_tables import result_of

logger = logging.getLogger(__name__)

MAX_UNFINISHED: Final = 100
_FINISHED_IN_MEMORY: Final = 8


class TournamentRegistry:
    """Finds the one actor of each tournament. A finished one is loaded when it is asked for."""

    def __init__(self, services: TournamentServices) -> None:
        self._services = services
        self._actors: WeakValueDictionary[str, TournamentActor] = WeakValueDictionary()
        self._unfinished: dict[str, TournamentActor] = {}
        self._finished: deque[TournamentActor] = deque(maxlen=_FINISHED_IN_MEMORY)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        services.tables.close_listeners.append(self._on_table_closed)
        services.presence.disconnect_listeners.append(self._on_disconnect)

    async def restore(self) -> None:
        """Resumes every unfinished tournament. Call it once the tables have been restored."""
        for key in await self._services.store.scan(queries.unfinished):
            try:
                await self._load(key)
            except RequestError as error:
                logger.error("cannot restore tournament %s: %s", key, error)

    def stop(self) -> None:
        for actor in self._actors.values():
            actor.stop()

    def loaded(self, key: str) -> TournamentActor | None:
        return self._actors.get(key)

    async def find(self, name: str) -> TournamentActor:
        if actor := await self._load(tournament_id(name)):
            return actor
        raise RequestError(ErrorCode.NOT_FOUND, f"no tournament here is named {name[:64]!r}")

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
