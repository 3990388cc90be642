"""Opens tables on request. A seek, a challenge and an invitation are tables with free seats."""

import asyncio
import secrets
from collections.abc import Sequence
from weakref import WeakValueDictionary

from plyhall_games.core.spec import name_in
from plyhall_protocol.client import requests
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.jobs.job import JobExecutor
from plyhall_protocol.text import name_key
from plyhall_protocol.types import PlayerRequest
from plyhall_server.common.connection import ClientConnection
from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.common.ids import derive_id
from plyhall_server.common.limits import ServerLimits
from plyhall_server.common.peers import Peers
from plyhall_server.isolation.game import run_rules, run_steps
from plyhall_server.live.ai_quota import AiQuota
from plyhall_server.live.registry import TableRegistry
from plyhall_server.live.table_quota import TableQuota
from plyhall_server.lobby.even_game import with_even_ratings
from plyhall_server.lobby.given_moves import play_given_moves
from plyhall_server.lobby.seeks import Seeks
from plyhall_server.lobby.table_setup import (
    check_may_sit,
    load_requested_game,
    rematch_setup,
    requested_setup,
)
from plyhall_server.store.queries.storage_quota import check_storage_quota
from plyhall_server.store.queries.table_finder import TableFinder
from plyhall_server.store.queries.tables import stored_among
from plyhall_server.store.store import Store
from plyhall_server.table.commands import Abort
from plyhall_server.table.events import TableCreated
from plyhall_server.table.setup import find_game, time_control
from plyhall_server.table.state import Table


class Lobby:
    """Finds or creates a table for a client. Each method returns the id of the table to join."""

    def __init__(
        self,
        tables: TableRegistry,
        store: Store,
        executor: JobExecutor,
        ai_quota: AiQuota,
        table_quota: TableQuota,
        peers: Peers,
        limits: ServerLimits,
    ) -> None:
        self._tables = tables
        self._store = store
        self._executor = executor
        self._ai_quota = ai_quota
        self._limits = limits
        self._finder = TableFinder(store, stored_among)
        self._table_quota = table_quota
        self._seeks = Seeks(tables, peers)
        self.cancel_invitations = peers.procedure(
            "cancel_invitations", self._cancel_invitations_here, waits=True
        ).everywhere
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def seek_lock(self, game: str) -> asyncio.Lock:
        """Held from a seek until its sender is seated, or two at once could miss each other.

        Each game has its own, since a user's game may hang meanwhile.
        """
        return self._lock(f"seek {name_in(game).lower()}")

    async def create(self, client: ClientConnection, secret: str, request: requests.Create) -> str:
        client.require_name()
        table_id = derive_id(secret, request.id or secrets.token_hex())
        async with self._lock(table_id):
            if not await self._exists(table_id):
                setup = await requested_setup(self._store, client, request)
                await self._open(client, table_id, setup, request.moves)
        return table_id

    async def seek(
        self, client: ClientConnection, secret: str, request: requests.Seek, key: str
    ) -> str:
        user = name_key(client.require_name())
        own_id = derive_id(secret, request.id or secrets.token_hex())
        if await self._exists(own_id):
            return own_id
        spec, game = find_game(request.game)
        # Asked after that wait, during which an earlier copy of this seek may have been seated.
        found = await self._seeks.find(
            user, key, (spec, time_control(request.clock), request.rated)
        )
        if isinstance(found, str):
            return found
        await self._table_quota.check(client)
        for table in found:
            if await self._seeks.take_seat(client, table, key):
                return table.id
        seats = (PlayerRequest("me"), *[PlayerRequest("open")] * (len(game.facts.seats) - 1))
        create = requests.Create(
            id=request.id,
            game=spec,
            seats=seats,
            shuffle=True,
            clock=request.clock,
            rated=request.rated,
        )
        return await self.create(client, secret, create)

    async def rematch(self, client: ClientConnection, finished: Table) -> str:
        """Whoever asks first makes the table, and the others find it."""
        user = name_key(client.require_name())
        if not finished.seats_of(user) or finished.setup.is_scheduled:
            raise RequestError(
                ErrorCode.NOT_ALLOWED, "only the players of a lobby game can have a rematch"
            )
        table_id = derive_id("rematch", finished.id)
        async with self._lock(table_id):
            while await self._exists(table_id):
                if await self._tables.is_in_play(table_id):
                    return table_id
                table_id = derive_id("rematch", table_id)  # That one was declined, or is over.
            await self._open(client, table_id, rematch_setup(finished, user))
        return table_id

    async def _cancel_invitations_here(self, user: str, other: str) -> None:
        """Withdraws `user` from the tables shared with `other` that have not begun."""
        for live in list(self._tables.of_user(user)):
            table = live.table
            if table.status == "waiting" and table.seats_of(other) and not table.setup.match:
                live.submit(Abort(table.seats_of(user)[0]))

    def _lock(self, table_id: str) -> asyncio.Lock:
        """A lock to hold from looking for a table until opening it, so that it opens only once."""
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _exists(self, table_id: str) -> bool:
        await self._tables.finish_opening(table_id)  # A cancelled request has dropped the lock.
        return table_id in self._tables or await self._finder.exists(table_id)

    async def _open(
        self,
        client: ClientConnection,
        table_id: str,
        setup: TableCreated,
        moves: Sequence[str] = (),
    ) -> None:
        check_may_sit(client, setup, setup.seats)
        await check_storage_quota(self._store, client, self._limits.storage_megabytes_per_user)
        game = await load_requested_game(setup.game)
        for style, elo in {(seat.style, seat.elo) for seat in setup.seats if seat.kind == "ai"}:
            self._ai_quota.check(setup.game, setup.creator, style, elo)
        if any(seat.even for seat in setup.seats):
            level_ratings = self._executor.level_ratings(setup.game)
            setup = await with_even_ratings(self._store, setup, level_ratings)
        table = await run_rules(game, Table.replay, table_id, game, [setup])
        if moves:
            await run_steps(game, play_given_moves(table, moves), CpuShare())
        await self._table_quota.check(client)
        await self._tables.open(table)
