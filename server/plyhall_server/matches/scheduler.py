"""Runs one match: keeps its tables full while its runner is connected, and reports."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable

from plyhall_protocol.client.replies import Error, Invitation, MatchReport
from plyhall_protocol.errors import ErrorCode
from plyhall_server.common.connection import Peer
from plyhall_server.live.registry import TableRegistry
from plyhall_server.matches.availability import Attendance
from plyhall_server.matches.pairing import Fixture
from plyhall_server.matches.standings import Scoreboard
from plyhall_server.matches.table_setup import table_for
from plyhall_server.store.queries.matches import StoredMatch
from plyhall_server.table import player_view
from plyhall_server.table.state import Table

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_REPORTS = 0.25
_MAX_POSTPONED = 5_000
_FORFEITS_AT_ONCE = 32


class Director:
    def __init__(
        self,
        hall: TableRegistry,
        match: StoredMatch,
        scoreboard: Scoreboard,
        live: list[Table],
        room: Callable[[], int],
    ) -> None:
        """`room` says how many more tables the owner's quota allows."""
        self.match = match
        self.runner: Peer | None = None
        self._hall = hall
        self._scoreboard = scoreboard
        self._room = room
        self._attendance = Attendance(hall, match.id, match.settings.entrants)
        self._concurrency = 1
        self._wait = 0.0
        self._live = {_number(table): table for table in live}
        self._postponed: list[Fixture] = []
        self._openings: set[asyncio.Task[None]] = set()
        self._news = asyncio.Event()
        self._last_report: tuple[float, object] = 0.0, None
        self._uses_ai = any(entrant.kind == "ai" for entrant in match.settings.entrants)

    @property
    def table_count(self) -> int:
        return len(self._live)

    @property
    def is_finished(self) -> bool:
        return self._scoreboard.is_settled and not self._live

    def attach(self, runner: Peer, concurrency: int, wait: float) -> None:
        if self.runner and self.runner is not runner:
            news = "this match was resumed from another connection"
            self.runner.send(Error(code=ErrorCode.DISPLACED, message=news))
        self.runner, self._concurrency, self._wait = runner, concurrency, wait
        for table in self._live.values():
            if table.id in self._hall.hosts:
                self._call_local_players(table)
        self._news.set()

    def detach(self) -> None:
        """Games under way go on or wait, and no more begin."""
        self.runner = None
        self._news.set()

    def note_closed(self, table: Table) -> None:
        assert table.ending is not None
        fixture = self._scoreboard.fixture(_number(table))
        self._live.pop(fixture.number, None)
        if table.ending.scores is None:
            self._postponed.insert(0, fixture)
            for seat in table.ending.by:
                self._attendance.note_refusal(fixture.entrants[seat])
            if not table.ending.by and table.ending.reason != "interrupted":
                self._give_up(f"table {table.id} was aborted: {table.ending.reason}")
        else:
            self._scoreboard.record(fixture.number, table.id, table.ending)
            if table.ending.reason != "absence":
                for entrant in fixture.entrants:
                    self._attendance.note_played(entrant)
        self._news.set()

    def report(self, *, whole: bool = True) -> MatchReport:
        absent = tuple(self.match.settings.entrants[each].name for each in self._attendance.absent)
        return self._scoreboard.report(
            self.match.name, finished=self.is_finished, whole=whole, absent=absent
        )

    async def run(self) -> None:
        """Returns when the match is over, or has neither a runner nor a game in progress."""
        while not self.is_finished and (self.runner or self._live):
            self._news.clear()
            for table in self._tables_to_open():
                self._live[_number(table)] = table
                opening = asyncio.create_task(self._open(table))
                self._openings.add(opening)
                opening.add_done_callback(self._openings.discard)
            self._report_progress()
            # Absences and quotas change with time alone, so it also looks without news.
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_SECONDS_BETWEEN_REPORTS):
                    await self._news.wait()
        if self.runner:
            self.runner.send(self.report())

    async def _open(self, table: Table) -> None:
        try:
            await self._hall.open_table(table)
        except Exception:
            logger.exception("cannot open a table of match %s", self.match.name)
            self._live.pop(_number(table), None)
            self._postponed.insert(0, self._scoreboard.fixture(_number(table)))
            self._give_up("the server could not store a table")
        else:
            self._call_local_players(table)

    def _give_up(self, cause: str) -> None:
        """Playing the fixture again would only fail again, for ever."""
        if self.runner:
            self.runner.send(
                Error(code=ErrorCode.INTERNAL, message=f"the match is paused: {cause}")
            )
        self.detach()

    def _tables_to_open(self) -> list[Table]:
        house, owner = self._hall.house, self.match.owner
        if not self.runner or self._scoreboard.is_settled or self._hall.is_stopping:
            return []
        if self._uses_ai and house.seconds_until_ai_time(owner):
            return []  # A match waits rather than think less.
        fixtures = map(self._scoreboard.fixture, self._live)
        self._attendance.roll_call(entrant for each in fixtures for entrant in each.entrants)
        playable = self._take_playable(min(self._concurrency - len(self._live), self._room()))
        if playable or self._live:
            return [table_for(self.match, fixture) for fixture in playable]
        return self._forfeits()

    def _take_playable(self, count: int) -> list[Fixture]:
        taken: list[Fixture] = []
        index = 0
        while len(taken) < count and index < _MAX_POSTPONED:
            if index == len(self._postponed):
                if (following := self._scoreboard.next_unplayed()) is None:
                    break
                self._postponed.append(following)
            fixture = self._postponed[index]
            # A table restored after a restart is not known to the schedule as handed out.
            begun = fixture.number in self._live or fixture in taken
            if begun or self._scoreboard.has_result(fixture.number):
                del self._postponed[index]
            elif self._attendance.book(fixture.entrants):
                taken.append(self._postponed.pop(index))
            else:
                index += 1
        return taken

    def _forfeits(self) -> list[Table]:
        """Absentees forfeit only when nothing else is left to play, which gives them longest."""
        tables = []
        for fixture in dict.fromkeys(self._postponed):
            absent = tuple(
                seat
                for seat, entrant in enumerate(fixture.entrants)
                if self._attendance.overdue(entrant, self._wait)
            )
            if absent and not self._scoreboard.has_result(fixture.number):
                self._postponed.remove(fixture)
                tables.append(table_for(self.match, fixture, absent))
                if len(tables) == _FORFEITS_AT_ONCE:
                    break
        return tables

    def _call_local_players(self, table: Table) -> None:
        for index, seat in enumerate(table.seats):
            if seat.local and self.runner and table.status != "over":
                info = player_view.info(table.id, table.setup, table.seats, table.game)
                self.runner.send(Invitation(info=info, seat=index, local=True))

    def _report_progress(self) -> None:
        now, (last_time, last_gist) = time.monotonic(), self._last_report
        gist = self._scoreboard.games_played, self._attendance.absent
        if self.runner and gist != last_gist and now - last_time >= _SECONDS_BETWEEN_REPORTS:
            self._last_report = now, gist
            self.runner.send(self.report(whole=False))


def _number(table: Table) -> int:
    assert table.setup.match is not None
    return table.setup.match.fixture
