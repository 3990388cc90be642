"""Keeps a tournament's tables in step with its games, and reads each table's result."""

import asyncio
import random
from collections.abc import Iterable, Sequence
from typing import Final

from msgspec.structs import replace

from plyhall_protocol.text import ai_name, name_key
from plyhall_protocol.time_controls import NO_MAIN_TIME
from plyhall_server.isolation.game import run_rules
from plyhall_server.isolation.user_games import load_rules
from plyhall_server.live.registry import TableRegistry
from plyhall_server.store.queries import tables as stored_tables
from plyhall_server.store.store import Store
from plyhall_server.table import commands as table_commands
from plyhall_server.table import events as table_events
from plyhall_server.table.events import Seat, TableCreated, TimeControl, TournamentContext
from plyhall_server.table.state import Table
from plyhall_server.tournaments.core.commands import ReportEnding
from plyhall_server.tournaments.core.decisions import forfeit_result
from plyhall_server.tournaments.core.events import STAND_IN, Result
from plyhall_server.tournaments.core.state import Game, Tournament

_TABLES_PER_COMMIT: Final = 10
"""A commit's tables are announced together, so more would hold up the event loop."""
_MISSED: Final = ("no-show", "declined")


class GameTables:
    """One tournament's tables. Their ids are derived, so it needs no memory across a restart."""

    def __init__(self, tables: TableRegistry, store: Store) -> None:
        self._tables = tables
        self._store = store
        self._opened: set[int] | None = None
        """The games whose tables should be in play. `None` means that it has to look."""
        self._friendlies: tuple[int, list[Game]] = (0, [])

    def forget(self) -> None:
        self._opened = None

    async def follow(self, tournament: Tournament) -> list[ReportEnding]:
        """Opens and ends tables to match the games. Returns the results that the log lacks."""
        wanted = {n: game for n, game in tournament.unfinished.items() if not game.over_the_board}
        wanted |= {game.number: game for game in self._friendly_games(tournament)}
        missed: list[ReportEnding] = []
        if self._opened is None:
            self._opened, missed = await self._look(tournament, wanted.values())
        for number in self._opened - wanted.keys():
            self._end(tournament, number)
        self._opened &= wanted.keys()
        new = [game for number, game in wanted.items() if number not in self._opened]
        for first in range(0, len(new), _TABLES_PER_COMMIT):
            games = new[first : first + _TABLES_PER_COMMIT]
            built = [await table_for(tournament, game) for game in games]
            await asyncio.gather(*map(self._tables.open, built))
            self._opened.update(game.number for game in games)
        self._dismiss_removed(tournament)
        return missed

    def _friendly_games(self, tournament: Tournament) -> list[Game]:
        """The byes whose holders play the AI, for no points, until the next round."""
        if not tournament.settings.bye_level or tournament.seat_count > 2:
            return []
        if self._friendlies[0] != tournament.round:
            games = [
                game
                for game in tournament.games_of_round(tournament.round)
                if game.pairing.bye == "allocated"
                and (entry := tournament.entries[game.players[0]]).status == "active"
                and not entry.level
            ]
            self._friendlies = tournament.round, games
        return self._friendlies[1] if tournament.status == "playing" else []

    async def _look(
        self, tournament: Tournament, wanted: Iterable[Game]
    ) -> tuple[set[int], list[ReportEnding]]:
        """Finds the tables that exist. The server may have stopped between any two commits."""
        overruled = (
            game.number
            for game in tournament.games.values()
            if game.result_by or game.over_the_board or game.pairing.bye
        )
        opened = {number for number in overruled if tournament.table_id(number) in self._tables}
        missed = []
        for game in wanted:
            table_id = tournament.table_id(game.number)
            await self._tables.finish_opening(table_id)
            if table_id in self._tables:
                opened.add(game.number)
            elif log := await self._store.read(stored_tables.load, table_id):
                opened.add(game.number)
                if isinstance(log.events[-1], table_events.Ended):
                    missed.append(ReportEnding(game.number, result_of(log.events)))
        return opened, missed

    def _end(self, tournament: Tournament, number: int) -> None:
        """Ends a table that is no longer wanted. After a tournament's end it is played out."""
        live, game = self._tables.get(tournament.table_id(number)), tournament.games.get(number)
        if live is None or game is None:
            return
        if game.pairing.bye:
            if tournament.status != "over":
                live.submit(table_commands.ServerAbort("the next round has begun"))
        elif game.over_the_board or game.result is None:
            live.submit(table_commands.ServerAbort("this game is played over the board"))
        else:
            live.submit(table_commands.Adjudicate(game.result.scores))

    def _dismiss_removed(self, tournament: Tournament) -> None:
        for entry in tournament.entries.values():
            if entry.status == "removed" and entry.last_game in (self._opened or ()):
                assert entry.last_game is not None
                if live := self._tables.get(tournament.table_id(entry.last_game)):
                    seat = tournament.games[entry.last_game].players.index(entry.name)
                    live.submit(table_commands.Abandon(seat, "removal"))


async def table_for(tournament: Tournament, game: Game) -> Table:
    """A game's table. Each person's seat is reserved, so they are invited whenever they connect."""
    settings, rules = tournament.settings, await load_rules(tournament.settings.game)
    players = (*game.players, STAND_IN) if game.pairing.bye else game.players
    seats = tuple(_seat(tournament, *each) for each in zip(settings.seats, players, strict=True))
    starts, clock = rules.start_positions(), _clock(settings.clock, game)
    # Where the rules have several starts, as in Chess960, a round's games share one.
    lots = random.Random(f"{tournament.created.at} {game.round} {game.pairing.leg}")
    setup = TableCreated(
        game=settings.game,
        keeps_secrets=rules.facts.keeps_secrets,
        seats=seats,
        creator=name_key(tournament.created.by),
        created=game.paired_at,
        start=lots.choice(starts) if starts else None,
        is_start_drawn=bool(starts),
        clock=clock,
        rated=settings.rated and STAND_IN not in players,
        tournament=TournamentContext(
            name=tournament.name,
            game_number=game.number,
            round=game.round,
            allows_berserk=tournament.is_arena and bool(clock and clock.base > NO_MAIN_TIME),
        ),
    )
    return await run_rules(rules, Table.replay, tournament.table_id(game.number), rules, [setup])


def _clock(clock: TimeControl | None, game: Game) -> TimeControl | None:
    """A tie-break game has half the time."""
    return replace(clock, base=clock.base / 2) if clock and game.pairing.leg else clock


def _seat(tournament: Tournament, role: str, name: str) -> Seat:
    entry = tournament.entries.get(name)
    if entry and not entry.level:
        shown, owner = entry.display_name, name_key(name)
        return Seat(role=role, kind="user", name=name, owner=owner, taken=False, display_name=shown)
    if entry and entry.elo:
        return Seat(role=role, kind="ai", name=name, elo=entry.elo)
    level = entry.level if entry else tournament.settings.bye_level
    return Seat(role=role, kind="ai", name=ai_name(level, None), level=level)


def result_of(log: Sequence[table_events.Event]) -> Result:
    """What a finished table's log means for its tournament."""
    setup, ending = log[0], log[-1]
    assert isinstance(setup, TableCreated) and isinstance(ending, table_events.Ended)
    count = len(setup.seats)
    if ending.scores is None and ending.by:
        return forfeit_result(count, ending.by, ending.reason)
    if ending.scores is None:  # It is nobody's fault, and an organiser can correct it.
        return Result(scores=(0.5,) * count, reason=f"aborted: {ending.reason}", moves=0)
    movers = [event.seat for event in log if isinstance(event, table_events.Moved)]
    absent = [each.seat for each in ending.forfeits if each.reason in _MISSED]
    absent += ending.by if ending.reason in _MISSED else ()
    return Result(
        scores=tuple(0 if seat in absent else score for seat, score in enumerate(ending.scores)),
        reason=ending.reason,
        absent=tuple(sorted(absent)),
        moves=min(map(movers.count, range(count))),
        berserk=tuple(e.seat for e in log if isinstance(e, table_events.ClockSet) and e.berserk),
    )
