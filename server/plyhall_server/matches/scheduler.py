"""Runs one match. Its runner is the client that started it, and hosts its local players."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from plyhall_protocol.client.replies import Error, Invitation, MatchReport
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.common.connection import ClientConnection
from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.live.ai_quota import AiQuota
from plyhall_server.live.registry import TableRegistry
from plyhall_server.matches.availability import Availability
from plyhall_server.matches.pairing import ScheduledGame
from plyhall_server.matches.standings import Standings
from plyhall_server.matches.table_setup import DEFAULT_REASONS, Default, table_for
from plyhall_server.store.queries.matches import StoredMatch
from plyhall_server.table import player_view
from plyhall_server.table.state import Table

logger = logging.getLogger(__name__)

_REPORT_INTERVAL_SECONDS = 0.25
_MAX_POSTPONED = 5_000
_MAX_FORFEITS_PER_BATCH = 32
_TABLES_PER_STORAGE_CHECK = 32


class MatchScheduler:
    """Opens a match's tables while its runner is connected, and sends the runner reports."""

    def __init__(
        self,
        match: StoredMatch,
        standings: Standings,
        live: list[Table],
        tables: TableRegistry,
        availability: Availability,
        ai_quota: AiQuota,
        free_tables: Callable[[], int],
        check_storage: Callable[[ClientConnection], Awaitable[None]],
    ) -> None:
        """`free_tables` says how many more tables the owner's quota allows."""
        self.match = match
        self.runner: ClientConnection | None = None
        self._tables = tables
        self._ai_quota = ai_quota
        self._standings = standings
        self._free_tables = free_tables
        self._check_storage = check_storage
        self._tables_until_check = 0
        self._availability = availability
        self._concurrency = 1
        self._wait = 0.0
        self._is_stopping = False
        self._live = {_number(table): table for table in live}
        self._being_built = 0
        self._postponed: list[ScheduledGame] = []
        self._open_tasks: set[asyncio.Task[None]] = set()
        self._changed = asyncio.Event()
        self._last_report: tuple[float, object] = 0.0, None
        self._uses_ai = any(entrant.kind == "ai" for entrant in match.settings.entrants)

    @property
    def table_count(self) -> int:
        return len(self._live) + self._being_built

    @property
    def is_finished(self) -> bool:
        return (self._standings.is_settled or self.match.ended) and not self._live

    @property
    def _is_stopped(self) -> bool:
        return self._is_stopping and not self._live and not self.is_finished

    def replan(self, match: StoredMatch) -> None:
        """Follows a change of the match's length, or its early end."""
        self.match = match
        self._standings.resize(match.settings)
        self._changed.set()

    def stop(self) -> None:
        """Begins no more games. The runner gets a last report once those in progress are over."""
        self._is_stopping = True
        self._changed.set()

    def attach(self, runner: ClientConnection, concurrency: int, wait: float) -> None:
        if self.runner and self.runner is not runner:
            message = "this match was resumed from another connection"
            self.runner.send(Error(code=ErrorCode.DISPLACED, message=message))
        self.runner, self._concurrency, self._wait = runner, concurrency, wait
        self._tables_until_check, self._is_stopping = 0, False
        for table in self._live.values():
            if table.id in self._tables:
                self._invite_local_players(table)
        self._changed.set()

    def detach(self) -> None:
        """Forgets the runner. Games in progress go on or wait for it, and no more begin."""
        self.runner = None
        self._changed.set()

    def note_closed(self, table: Table) -> None:
        assert table.ending is not None
        scheduled = self._standings.game(_number(table))
        self._live.pop(scheduled.number, None)
        if table.ending.scores is None:
            self._postponed.insert(0, scheduled)
            reason = table.ending.detail if table.ending.reason == "declined" else None
            for seat in table.ending.by:
                self._availability.note_refusal(scheduled.entrants[seat], reason)
            if not table.ending.by and table.ending.reason != "interrupted":
                self._pause(f"table {table.id} was aborted: {table.ending.reason}")
        else:
            self._standings.record(scheduled.number, table.id, table.ending)
            if table.ending.reason not in DEFAULT_REASONS:
                for entrant in scheduled.entrants:
                    self._availability.note_played(entrant)
        self._changed.set()

    async def report(self, share: CpuShare) -> MatchReport:
        await share.run(self._standings.pairing)  # The next round's bye counts already.
        return await self._standings.full_report(self._progress(), share)

    async def run(self) -> MatchReport:
        """Returns when the match is over or stopped, or has neither a runner nor a live game."""
        while True:
            await self._play()
            report = await self.report(CpuShare())
            # A runner may have come during the report, and even lengthened the match.
            if (report.finished and self.is_finished) or self._is_stopped or not self.runner:
                break
        if self.runner:
            self.runner.send(replace(report, stopped=self._is_stopped))
        return report

    async def _play(self) -> None:
        while not (self.is_finished or self._is_stopped) and (self.runner or self._live):
            self._changed.clear()
            await self._pause_if_storage_is_full()
            for table in await self._tables_to_open():
                self._tables_until_check -= 1
                self._live[_number(table)] = table
                task = asyncio.create_task(self._open(table))
                self._open_tasks.add(task)
                task.add_done_callback(self._open_tasks.discard)
            self._report_progress()
            # Absences and quotas change with time alone, so it also wakes on a timer.
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_REPORT_INTERVAL_SECONDS):
                    await self._changed.wait()

    def _progress(self) -> MatchReport:
        entrants = self.match.settings.entrants
        absent = tuple(entrants[each].name for each in self._availability.absent)
        report = self._standings.progress(self.match.name, finished=self.is_finished, absent=absent)
        players = list(report.players)
        for entrant, reason in self._availability.declined.items():
            players[entrant] = replace(players[entrant], declines=reason)
        return replace(report, players=tuple(players))

    async def _pause_if_storage_is_full(self) -> None:
        if self.runner and self._tables_until_check <= 0:
            self._tables_until_check = _TABLES_PER_STORAGE_CHECK
            try:
                await self._check_storage(self.runner)
            except RequestError as refusal:
                if refusal.code == ErrorCode.LIMIT:  # An outage holds up the match by itself.
                    self._pause(str(refusal), ErrorCode.LIMIT)

    async def _open(self, table: Table) -> None:
        try:
            await self._tables.open(table)
        except Exception:
            logger.exception("cannot open a table of match %s", self.match.name)
            self._live.pop(_number(table), None)
            self._postponed.insert(0, self._standings.game(_number(table)))
            self._pause("the server could not store a table")
        else:
            self._invite_local_players(table)

    def _pause(self, cause: str, code: ErrorCode = ErrorCode.INTERNAL) -> None:
        """Stops opening tables and tells the runner, since the game would fail again for ever."""
        if self.runner:
            self.runner.send(Error(code=code, message=f"the match is paused: {cause}"))
        self.detach()

    async def _tables_to_open(self) -> list[Table]:
        await self._availability.count_other_games()
        await CpuShare().run(self._standings.pairing)
        if not self.runner or self._standings.is_settled or self._tables.is_stopping:
            return []
        if self._is_stopping or self.match.ended:
            return []
        if self._uses_ai and self._ai_quota.seconds_in_debt(self.match.owner):
            return []  # A match waits rather than think less.
        games = map(self._standings.game, self._live)
        self._availability.refresh(entrant for each in games for entrant in each.entrants)
        playable = self._take_playable(
            min(self._concurrency - len(self._live), self._free_tables())
        )
        if not playable and not self._live:
            return await self._forfeits()
        self._being_built = len(playable)
        tables: list[Table] = []
        for scheduled in playable:
            if tables:
                await asyncio.sleep(0)  # Each opening fits a slice, but fifty do not.
            tables.append(await table_for(self.match, scheduled, self._broken(scheduled)))
        self._being_built = 0
        return tables

    def _take_playable(self, count: int) -> list[ScheduledGame]:
        taken: list[ScheduledGame] = []
        index = 0
        while len(taken) < count and index < _MAX_POSTPONED:
            if index == len(self._postponed):
                if (following := self._standings.next_unplayed()) is None:
                    break
                self._postponed.append(following)
            scheduled = self._postponed[index]
            # A table restored after a restart is not known to the schedule as handed out.
            begun = scheduled.number in self._live or scheduled in taken
            if begun or not self._standings.is_due(scheduled.number):
                del self._postponed[index]
            elif self._broken(scheduled) or self._availability.reserve(scheduled.entrants):
                taken.append(self._postponed.pop(index))
            else:
                index += 1
        return taken

    def _broken(self, scheduled: ScheduledGame) -> dict[int, Default]:
        faults = (self.match.settings.entrants[each].fault for each in scheduled.entrants)
        return {seat: Default("broken", fault) for seat, fault in enumerate(faults) if fault}

    def _overdue(self, scheduled: ScheduledGame) -> dict[int, Default]:
        declined = self._availability.declined
        return {
            seat: Default("declined", declined[each]) if each in declined else Default("absence")
            for seat, each in enumerate(scheduled.entrants)
            if self._availability.is_overdue(each, self._wait)
        }

    async def _forfeits(self) -> list[Table]:
        """Tables lost by absence or refusal. They come last, so that the users have most time."""
        tables = []
        for scheduled in dict.fromkeys(self._postponed):
            overdue = self._overdue(scheduled)
            if overdue and self._standings.is_due(scheduled.number):
                self._postponed.remove(scheduled)
                tables.append(await table_for(self.match, scheduled, overdue))
                if len(tables) == _MAX_FORFEITS_PER_BATCH:
                    break
        return tables

    def _invite_local_players(self, table: Table) -> None:
        for index, seat in enumerate(table.seats):
            if seat.local and self.runner and table.status != "over":
                info = player_view.info(table.id, table.setup, table.seats, table.game)
                self.runner.send(Invitation(info=info, seat=index, local=True))

    def _report_progress(self) -> None:
        now, (last_time, last_progress) = time.monotonic(), self._last_report
        progress = self._standings.games_played, self._availability.absent
        if (
            self.runner
            and progress != last_progress
            and now - last_time >= _REPORT_INTERVAL_SECONDS
        ):
            self._last_report = now, progress
            self.runner.send(self._progress())


def _number(table: Table) -> int:
    assert table.setup.match is not None
    return table.setup.match.game_number
