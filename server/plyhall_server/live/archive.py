"""Reads finished tables back from the store.

A finished game is never judged again. If today's rules cannot replay it, because one was mended or
the game is gone, it still opens: with its moves and result, but no board.
"""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from plyhall_games.catalog import load_game
from plyhall_games.core.errors import GameError
from plyhall_games.core.game import AnyGame, Facts, Game
from plyhall_games.core.view import View
from plyhall_protocol.client.replies import Update
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.types import TableSummary
from plyhall_server.store.queries import tables
from plyhall_server.store.queries.tables import StoredLog, TableHeader
from plyhall_server.store.store import Store
from plyhall_server.table import player_view
from plyhall_server.table.events import Ended, TableCreated
from plyhall_server.table.hidden_information import Viewer
from plyhall_server.table.state import Table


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


async def open_finished(store: Store, table_id: str) -> ArchivedTable:
    stored = await store.read(tables.load, table_id)
    if stored is None:
        raise RequestError(ErrorCode.NOT_FOUND, f"there is no table {table_id!r} on this server")
    if not isinstance(stored.events[-1], Ended):
        raise RequestError(
            ErrorCode.NOT_FOUND, f"this server's rules cannot go on with table {table_id}"
        )
    return ArchivedTable(replay_finished(stored), stored.rating_changes)


def replay_finished(stored: StoredLog) -> Table:
    try:
        return Table.replay(stored.table_id, load_game(stored.setup.game), stored.events)
    except Exception:
        return Table.replay(stored.table_id, UnknownRules(stored.setup), stored.events)


def summary(header: TableHeader) -> TableSummary:
    game: AnyGame
    try:
        game = load_game(header.setup.game)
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
        self.facts = Facts(name=setup.game, seats=tuple(seat.role for seat in setup.seats))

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

    def view(self, observation: Hashable) -> View:
        return View(notes=("This server's rules cannot draw this game's board.",))
