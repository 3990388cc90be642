"""Finds a seeker a seat at an open table, on any server."""

from typing import NamedTuple, TypeAlias

from plyhall_protocol.errors import RequestError
from plyhall_server.common.connection import ClientConnection
from plyhall_server.common.peers import Peers
from plyhall_server.live.registry import TableRegistry
from plyhall_server.lobby.table_setup import check_may_sit
from plyhall_server.table.commands import TakeSeat
from plyhall_server.table.events import Seat, TableCreated, TimeControl

Terms: TypeAlias = tuple[str, TimeControl | None, bool]
"""A game's spec, its clock, and whether it is rated."""


class OpenTable(NamedTuple):
    """A table with a seat for anyone."""

    id: str
    setup: TableCreated
    seats: list[Seat]


class Seeks:
    """A seek's `key` goes into the log of the table that seats it, so a resend finds that table."""

    def __init__(self, tables: TableRegistry, peers: Peers) -> None:
        self._tables = tables
        self._find = peers.procedure("find_seat", self._find_here, waits=True)
        self._take = peers.procedure("take_seat", self._take_here, waits=True)

    async def find(self, user: str, key: str, terms: Terms) -> str | list[OpenTable]:
        """The id of the table that has seated this seek, or else those that fit, oldest first."""
        fitting = []
        for found in await self._find.everywhere(user, key, terms):
            if isinstance(found, str):
                return found
            fitting += found
        return sorted(fitting, key=lambda table: table.setup.created)

    async def take_seat(self, client: ClientConnection, table: OpenTable, key: str) -> bool:
        """It fails if there is a block, or someone else was quicker."""
        try:
            check_may_sit(client, table.setup, table.seats)
        except RequestError:
            return False
        seeker = client.require_name(), client.display_name
        return any(await self._take.everywhere(table.id, *seeker, key))

    async def _find_here(self, user: str, key: str, terms: Terms) -> str | list[OpenTable]:
        for live in self._tables.of_user(user):
            if key in live.table.requests:
                return live.table.id
        fitting = []
        for table in [live.table for live in self._tables.values() if live.is_open_to_all]:
            setup = table.setup
            is_usual_start = setup.start is None or setup.is_start_drawn
            fits = (setup.game, setup.clock, setup.rated) == terms and is_usual_start
            if fits and not table.seats_of(user):
                fitting.append(OpenTable(table.id, setup, table.seats))
        return fitting

    async def _take_here(
        self, table_id: str, name: str, display_name: str | None, key: str
    ) -> bool:
        if (live := self._tables.get(table_id)) is None:
            return False
        try:
            await live.execute(TakeSeat(name, None, display_name, request=key))
        except RequestError:
            return False
        return True
