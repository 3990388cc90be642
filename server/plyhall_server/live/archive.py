"""Reads finished tables back from the store.

A finished game is never judged again. If today's rules cannot replay it, because one was mended or
the game is gone, it still opens: with its moves and result, but no board.
"""

from collections import OrderedDict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from plyhall_games.catalog import load_game
from plyhall_games.core.errors import GameError
from plyhall_games.core.game import AnyGame, Facts, Game
from plyhall_games.core.view import View
from plyhall_protocol.client.replies import Update
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.types import GameRecord, RecordedMove, TableSummary
from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.common.peers import Peers
from plyhall_server.isolation.game import run_rules, run_steps
from plyhall_server.isolation.user_games import default_rules, load_rules
from plyhall_server.store.queries import tables
from plyhall_server.store.queries.tables import StoredLog, TableHeader
from plyhall_server.store.store import Store
from plyhall_server.table import player_view
from plyhall_server.table.events import Ended, TableCreated
from plyhall_server.table.hidden_information import Viewer
from plyhall_server.table.state import Table

_MAX_CACHED_EVENTS = 50_000
_EVENTS_PER_EMPTY_TABLE = 20


class ArchivedTable(NamedTuple):
    """A finished table, rebuilt from its log."""

    table: Table
    rating_changes: tuple[float, ...] | None

    def update(self, viewer: Viewer, after: int, request_id: str = "") -> Update:
        return player_view.update(
            self.table,
            viewer,
            after=after,
            now=self.table.time,
            with_info=True,
            rating_changes=self.rating_changes,
            request_id=request_id,
        )


class Archive:
    """Opens finished tables, and keeps the most recently used ones in memory."""

    def __init__(self, store: Store, peers: Peers) -> None:
        self.forget = peers.procedure("forget", self._forget_here, waits=True).everywhere
        self._store = store
        self._cache: OrderedDict[str, ArchivedTable] = OrderedDict()
        self._cached_events = 0

    async def open(self, table_id: str, share: CpuShare) -> ArchivedTable:
        if table_id not in self._cache:
            async with share.reading():
                if table_id not in self._cache:
                    return self._keep(await self._load(table_id, share))
        self._cache.move_to_end(table_id)
        return self._cache[table_id]

    async def _forget_here(self, user: str) -> None:
        """Drops a user's tables from memory, as their stored seats have been renamed."""
        for table in [each.table for each in self._cache.values() if each.table.seats_of(user)]:
            del self._cache[table.id]
            self._cached_events -= table.sequence + _EVENTS_PER_EMPTY_TABLE

    async def _load(self, table_id: str, share: CpuShare) -> ArchivedTable:
        stored = await self._store.read(share.timed(tables.load), table_id)
        if stored is None:
            raise RequestError(
                ErrorCode.NOT_FOUND, f"there is no table {table_id!r} on this server"
            )
        if not isinstance(stored.events[-1], Ended):
            raise cannot_go_on(table_id)
        return ArchivedTable(await rebuild_finished(stored, share), stored.rating_changes)

    def _keep(self, archived: ArchivedTable) -> ArchivedTable:
        table = archived.table
        if table.id not in self._cache:  # Two users may have asked at once.
            self._cache[table.id] = archived
            self._cached_events += table.sequence + _EVENTS_PER_EMPTY_TABLE
            while self._cached_events > _MAX_CACHED_EVENTS:
                _, oldest = self._cache.popitem(last=False)
                self._cached_events -= oldest.table.sequence + _EVENTS_PER_EMPTY_TABLE
        return archived


def cannot_go_on(table_id: str) -> RequestError:
    return RequestError(
        ErrorCode.NOT_FOUND, f"this server's rules cannot go on with table {table_id}"
    )


async def replay(stored: StoredLog, game: AnyGame, share: CpuShare) -> Table:
    """Like `Table.replay`, without holding up the event loop."""
    table = await run_rules(game, Table.replay, stored.table_id, game, stored.events[:1])
    await run_steps(game, map(table.apply, stored.events[1:]), share)
    return table


async def rebuild_finished(stored: StoredLog, share: CpuShare) -> Table:
    try:
        return await replay(stored, await load_rules(stored.setup.game), share)
    except Exception:
        return await replay(stored, UnknownRules(stored.setup), share)


async def record(table: Table, viewer: Viewer, share: CpuShare) -> GameRecord:
    """Like `player_view.record`, without holding up the event loop."""
    header, moves = player_view.record_header(table), list[RecordedMove]()
    await share.run(map(moves.append, player_view.recorded_moves(table, viewer)))
    return replace(header, moves=tuple(moves))


def listed_rules(setup: TableCreated) -> AnyGame:
    """Rules whose facts describe a table in a list. No user's code is run. Raises `GameError`."""
    return default_rules(setup.game) or load_game(setup.game)


def summary(header: TableHeader) -> TableSummary:
    game: AnyGame
    try:
        game = listed_rules(header.setup)
    except GameError:
        game = UnknownRules(header.setup)
    info = player_view.info(header.table_id, header.setup, header.seats, game)
    if header.ending is None:
        return TableSummary(info, "playing")
    result = player_view.result(header.ending, header.rating_changes)
    return TableSummary(info, "over", header.plies, result=result)


class UnknownRules(Game[None, str]):
    """Stub rules that accept any move, for a log that the real rules cannot replay."""

    def __init__(self, setup: TableCreated) -> None:
        self.facts = Facts(
            name=setup.game,
            seats=tuple(seat.role for seat in setup.seats),
            hidden_information=setup.keeps_secrets,
        )

    def initial_state(self) -> None:
        return None

    def parse_position(self, text: str) -> None:
        return None

    def parse_move(self, state: None, text: str) -> str:
        return text

    def successor(self, state: None, action: str) -> None:
        return None

    def player(self, state: None) -> int:
        return 0

    def actions(self, state: None) -> Sequence[str]:
        return ()

    def is_end(self, state: None) -> bool:
        return False

    def utility(self, state: None) -> Sequence[float]:
        raise ValueError("the result is in the log")

    def observation(self, state: None, seat: int | None) -> None:
        return None

    def describe(self, state: None, action: str, seat: int | None) -> str:
        return "?" if self.facts.hidden_information else action

    def view(self, observation: Hashable) -> View:
        return View(notes=("This server's rules cannot draw this game's board.",))
