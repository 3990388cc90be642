"""Questions about the tables in play, which each server of a cluster answers for its own."""

import contextlib
import heapq
from collections.abc import Collection
from operator import attrgetter
from typing import Final, NamedTuple

from plyhall_protocol.client.accounts import MyGame
from plyhall_protocol.errors import RequestError
from plyhall_protocol.text import name_key
from plyhall_protocol.types import TableSummary
from plyhall_server.common.cpu_quota import CpuQuota, CpuShare, Steps
from plyhall_server.common.peers import Peers
from plyhall_server.live.live_table import LiveTable
from plyhall_server.live.registry import TableRegistry
from plyhall_server.table import player_view
from plyhall_server.table.hidden_information import Viewer
from plyhall_server.table.state import Table

MAX_LISTED: Final = 200
_STALLED_SECONDS: Final = 15


class _Listed(NamedTuple):
    rank: tuple[bool, bool, int, float]
    summary: TableSummary


class _Featured(NamedTuple):
    interest: tuple[float, bool, int, float]
    table_id: str


class Directory:
    """Lists and finds live tables. It leaves out those of a server that cannot be reached."""

    def __init__(self, tables: TableRegistry, peers: Peers, cpu_quota: CpuQuota) -> None:
        self._tables = tables
        self._cpu_quota = cpu_quota
        self._lobby = peers.procedure("lobby", self._lobby_here)
        self._featured = peers.procedure("featured", self._featured_here)
        self._summaries = peers.procedure("summaries", self._summaries_here)
        self._games = peers.procedure("games", self._games_here)
        self._ids = peers.procedure("table_ids", self._ids_here, waits=True)
        self._positions = peers.procedure("positions", self._positions_here, waits=True)

    async def lobby(self, user: str | None, share: CpuShare) -> tuple[list[TableSummary], int]:
        """The first tables, and how many there are: the user's own, the open, the most watched."""
        parts = await self._lobby.everywhere(user, share.key)
        listed = (each for part, _ in parts for each in part)
        first = heapq.nlargest(MAX_LISTED, listed, attrgetter("rank"))
        return [each.summary for each in first], sum(count for _, count in parts)

    async def featured(self, match: str | None, followed: Collection[str]) -> str | None:
        """The best game to watch: moving, with its players present, most watched, and newest."""
        found = [each for each in await self._featured.everywhere(match, set(followed)) if each]
        return max(found).table_id if found else None

    async def summaries(self, table_ids: list[str]) -> dict[str, TableSummary]:
        """Of those that are in play."""
        parts = await self._summaries.everywhere(table_ids)
        return {summary.info.table: summary for part in parts for summary in part}

    async def games_of(self, user: str, share: CpuShare) -> list[MyGame]:
        """Those that wait for the user come first, and among them the one with least time left."""
        games = [game for part in await self._games.everywhere(user, share.key) for game in part]
        games.sort(
            key=lambda game: (not game.my_turn, game.seconds_left is None, game.seconds_left)
        )
        return games[:MAX_LISTED]

    async def table_ids_of(self, user: str) -> list[str]:
        """The tables that a user sits at or is invited to."""
        return [each for part in await self._ids.everywhere(user) for each in part]

    async def positions_of(self, user: str, game: str) -> dict[str, str | None]:
        """The user's games that allow no hints, each with its position if that is known."""
        return {
            k: v for part in await self._positions.everywhere(user, game) for k, v in part.items()
        }

    async def _lobby_here(self, user: str | None, payer: str) -> tuple[list[_Listed], int]:
        tables, own = self._tables, self._tables.of_user(user)
        ranks: dict[LiveTable, tuple[bool, bool, int, float]] = {}
        first: list[_Listed] = []

        def steps() -> Steps:
            for live in list(tables.values()):
                if live in own or live.is_listed or live.is_open_to_all:
                    waiting = live.table.status == "waiting"
                    ranks[live] = (
                        live in own,
                        waiting,
                        live.spectator_count,
                        live.table.setup.created,
                    )
                yield
            for live in heapq.nlargest(MAX_LISTED, ranks, ranks.__getitem__):
                if live.table.id in tables:  # It may have closed between two slices.
                    first.append(_Listed(ranks[live], _summary(live)))
                yield

        await self._cpu_quota.share_named(payer).run(steps())
        return first, len(ranks)

    async def _featured_here(self, match: str | None, followed: set[str]) -> _Featured | None:
        def candidate(live: LiveTable) -> _Featured:
            table, stalled_for = live.table, max(live.seconds_since_move - _STALLED_SECONDS, 0)
            others_watching = live.spectator_count - (table.id in followed)
            interest = -stalled_for, live.all_present, others_watching, table.setup.created
            return _Featured(interest, table.id)

        public = [live for live in self._tables.values() if live.is_listed]
        if match is not None:
            public = [live for live in public if _is_in_match(live.table, match)]
        return max(map(candidate, public), default=None)

    async def _summaries_here(self, table_ids: list[str]) -> list[TableSummary]:
        return [_summary(self._tables[each]) for each in table_ids if each in self._tables]

    async def _games_here(self, user: str, payer: str) -> list[MyGame]:
        share, games = self._cpu_quota.share_named(payer), []
        own = [live for live in self._tables.of_user(user) if not live.table.setup.match]
        own.sort(key=lambda live: (live.table.status != "playing", -live.table.setup.created))
        for live in own[:MAX_LISTED]:
            with contextlib.suppress(RequestError):  # A game that cannot go on is not listed.
                async with share.reading():
                    await live.load()  # Only the rules know whose turn it is.
                if live.table.id in self._tables and (seats := live.table.seats_of(user)):
                    games.append(_my_game(live, seats[0]))
        return games

    async def _ids_here(self, user: str) -> list[str]:
        return [live.table.id for live in self._tables.of_user(user)]

    async def _positions_here(self, user: str, game: str) -> dict[str, str | None]:
        return {
            table.id: table.position
            for table in (live.table for live in self._tables.of_user(user))
            if table.setup.game == game and table.ply_count and not allows_hints(table)
        }


def allows_hints(table: Table) -> bool:
    return table.is_solo and not table.setup.rated


def _summary(live: LiveTable) -> TableSummary:
    return player_view.summary(live.table, live.spectator_count)


def _is_in_match(table: Table, reference: str) -> bool:
    match = table.setup.match
    name = name_key(match.name) if match else ""
    return match is not None and name_key(reference) in (name, name.partition("/")[2])


def _my_game(live: LiveTable, seat: int) -> MyGame:
    table = live.table
    clocks = live.update(Viewer(None, False, True), table.sequence).clocks
    is_asked_to_resume = seat not in table.offers.get("resume", (seat,))
    return MyGame(
        _summary(live),
        seat,
        my_turn=seat in table.movers or not table.seats[seat].taken or is_asked_to_resume,
        seconds_left=clocks[seat] if clocks else None,
    )
