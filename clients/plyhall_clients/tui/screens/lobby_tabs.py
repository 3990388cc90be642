"""The contents of the lobby's tabs."""

from collections.abc import Sequence
from datetime import datetime

from plyhall_clients.display import formatting, tournament_report
from plyhall_clients.display.columns import aligned
from plyhall_clients.display.match_report import sprt_text, standings_rows
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.remote_table import seat_of
from plyhall_clients.tui.game_setup import GameSetup
from plyhall_clients.tui.widgets.row_list import Row
from plyhall_games.records.record import score_text
from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.features import Feature
from plyhall_protocol.client.tournaments import GetTournaments, Tournaments
from plyhall_protocol.types import PlayerRequest, TableSummary

_ROWS_PER_PAGE = 50
_MAX_MATCHES = 5


class LobbyTabs:
    """Fetches and formats the rows of each tab."""

    TABS = ("Play", "People", "My games", "Ratings", "Matches", "Tournaments")

    def __init__(self, connection: Connection, setup: GameSetup) -> None:
        self._connection = connection
        self._setup = setup

    async def rows(self, tab: int, page: int) -> list[Row]:
        makers = (self._play, self._people, self._my_games, self._ratings, self._matches)
        return await (*makers, self._tournaments)[tab](page)

    def new_game_rows(self) -> list[Row]:
        setup, games = self._setup, self._connection.welcome.games
        game = setup.info(games)
        if len(game.seats) == 1:
            return [Row("Play", setup.alone(), key="ai")]
        label, opponent = "Play a random mover", PlayerRequest("random")
        if game.has_ai:
            label, opponent = "Play the AI", setup.ai(games)
        invitation = setup.against(PlayerRequest("open"), private=True)
        return [
            Row(label, setup.against(opponent), key="ai"),
            Row("Seek an opponent", setup.seek(), key="seek"),
            Row("Invite a friend", invitation, key="invite"),
        ]

    async def _play(self, _: int) -> list[Row]:
        headings = ("Challenges to you", "Your games", "Open seats", "Being played")
        groups: dict[str, list[TableSummary]] = {heading: [] for heading in headings}
        for table in (await self._lobby()).tables:
            groups[self._heading_for(table)].append(table)
        rows = self.new_game_rows()
        for heading, tables in groups.items():
            if tables:
                rows += [Row(""), Row(heading, is_heading=True), *self._table_rows(tables)]
        return rows

    async def _people(self, _: int) -> list[Row]:
        lobby = await self._lobby()
        others = [name for name in lobby.online if name != self._connection.welcome.name]
        heading = "Enter challenges, on the terms above" if others else "Nobody else is online"
        shown = lobby.display_names or {}
        rows = [
            Row(
                formatting.person_text(name, shown.get(name)),
                self._setup.against(PlayerRequest("user", name)),
                key=name,
            )
            for name in others
        ]
        return [Row(heading, is_heading=True), *rows]

    async def _my_games(self, page: int) -> list[Row]:
        me = self._connection.welcome.name
        query = requests.GetGames(player=me, page=page, page_size=_ROWS_PER_PAGE)
        found = await self._connection.request(query, replies.Games)
        no_games = Row("You have played no game yet", is_heading=True)
        rows = self._table_rows(found.games) or [no_games]
        return rows + _paging_rows(page, more=found.more)

    async def _ratings(self, page: int) -> list[Row]:
        spec = self._setup.exact_spec(self._connection.welcome.games)
        query = requests.GetRatings(game=spec, page=page, page_size=_ROWS_PER_PAGE)
        found = await self._connection.request(query, replies.Ratings)
        if not found.ratings:
            return [Row(f"Nobody has a rating at {spec} yet", is_heading=True)]
        cells = [["#", "Player", "Rating", "Deviation", "Games", ""]]
        for each in found.ratings:
            figures = (f"{figure:.0f}" for figure in (each.rating, each.deviation, each.games))
            options = formatting.options_text(each.game.partition(":")[2])
            cells.append(
                [
                    str(each.rank),
                    formatting.person_text(each.name, each.display_name),
                    *figures,
                    options,
                ]
            )
        heading, *lines = aligned(cells, left={1, 5})
        rows = [Row(line, key=each.name) for line, each in zip(lines, found.ratings, strict=True)]
        return [Row(heading, is_heading=True), *rows, *_paging_rows(page, more=found.more)]

    async def _matches(self, _: int) -> list[Row]:
        rows = []
        for name in (await self._lobby()).matches[:_MAX_MATCHES]:
            query = requests.GetMatch(match=name)
            report = await self._connection.request(query, replies.MatchReport)
            about = f"Watch {name}: {report.game}, {report.games} of {report.planned} games"
            about += f", {sprt_text(report.sprt)}" if report.sprt else ""
            heading, *lines = aligned([row[:-1] for row in standings_rows(report)], left={1})
            rows += [Row(about, requests.Watch(match=name, view=True), key=name)]
            rows += [Row(heading, is_heading=True)]
            rows += [Row(line, key=f"{name} {rank}") for rank, line in enumerate(lines)] + [Row("")]
        return rows or [Row("No match is running; start one with plyhall match", is_heading=True)]

    async def _tournaments(self, page: int) -> list[Row]:
        self._connection.require(Feature.TOURNAMENTS, "tournaments")
        query = GetTournaments(page=page, page_size=_ROWS_PER_PAGE)
        found = await self._connection.request(query, Tournaments)
        cells = [
            [each.name, each.status, f"{each.players} in", tournament_report.terms_text(each)]
            for each in found.tournaments
        ]
        lines = zip(aligned(cells, left={0, 1, 3}), found.tournaments, strict=True)
        rows = [Row(line, each.name, key=each.name) for line, each in lines]
        none = Row(
            "There is no tournament; make one with plyhall tournament create", is_heading=True
        )
        return (rows or [none]) + _paging_rows(page, more=found.more)

    async def _lobby(self) -> replies.Lobby:
        return await self._connection.request(requests.GetLobby(), replies.Lobby)

    def _heading_for(self, table: TableSummary) -> str:
        if (seat := seat_of(self._connection.welcome.name, table.info)) is not None:
            return "Your games" if table.info.seats[seat].taken else "Challenges to you"
        return "Open seats" if table.status == "waiting" else "Being played"

    def _table_rows(self, tables: Sequence[TableSummary]) -> list[Row]:
        rows, lines = [], aligned(list(map(_cells, tables)), left=range(4))
        for line, table in zip(lines, tables, strict=True):
            only_to_watch = self._heading_for(table) == "Being played"
            kind = requests.Watch if only_to_watch else requests.Join
            rows.append(Row(line, kind(table=table.info.table, view=True), key=table.info.table))
        return rows


def _cells(table: TableSummary) -> list[str]:
    info, result = table.info, table.result
    terms = formatting.clock_text(info.clock) + (" rated" if info.rated else "")
    watching = f", {table.spectators} watching" if table.spectators else ""
    progress = f"{table.plies} {'ply' if table.plies == 1 else 'plies'}"
    progress += ", adjourned" if table.adjourned else watching
    if result:
        terms = datetime.fromtimestamp(info.created).strftime("%b %d")
        progress = f"{score_text(result.scores)} {result.reason}"
    progress = "" if table.status == "waiting" else progress
    return [formatting.game_text(info), formatting.players_text(info), terms, progress]


def _paging_rows(page: int, *, more: bool) -> list[Row]:
    rows = [Row("More...", page + 1, key="more")] if more else []
    return [*rows, Row("The page before...", page - 1, key="before")] if page > 1 else rows
