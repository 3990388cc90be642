"""The server's own players: chance, `random` and the AI."""

from __future__ import annotations

import asyncio
import logging
import random
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from plyhall_games.core.errors import FAULT_IN_THE_GAME
from plyhall_games.core.game import CHANCE
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.jobs.job import (
    Job,
    JobExecutor,
    JobFailed,
    Priority,
    SearchLimits,
    SearchResult,
)
from plyhall_protocol.jobs.time_manager import NO_CLOCK_LIMITS, allocate_time
from plyhall_protocol.types import FULL_STRENGTH, Style
from plyhall_server.common.limits import Allowances, ServerLimits
from plyhall_server.table import chance, player_view
from plyhall_server.table.commands import Cancel, Play, Resign
from plyhall_server.table.events import Judgement, TimeControl
from plyhall_server.table.moves import is_legal
from plyhall_server.table.state import Table

if TYPE_CHECKING:
    from plyhall_server.live.actor import Outcome, TableActor

logger = logging.getLogger(__name__)

_SECURE = random.SystemRandom()
_SHORTEST_THOUGHT = 0.02
# However long the clock, one game must not keep a worker from everyone else's.
_LONGEST_FOR_A_PERSON = SearchLimits(seconds=10, soft_seconds=5)


class ServerPlayers:
    def __init__(self, runner: JobExecutor, limits: ServerLimits) -> None:
        self.runner = runner
        self.operators: set[str] = set()
        """The users who have shown the operator's key, and so have no quota."""
        self._ai_time = Allowances(limits.ai_seconds_per_hour, 3600)

    def seconds_until_ai_time(self, user: str) -> float:
        return 0.0 if user in self.operators else self._ai_time[user].seconds_in_debt()

    def check_ai(self, game: str, user: str, style: Style | None = None) -> None:
        """Refuses a new use of the AI that it cannot serve, or that the user has no time for."""
        if reason := self.runner.refusal(game, style):
            raise RequestError(ErrorCode.NOT_ALLOWED, reason)
        if wait := self.seconds_until_ai_time(user):
            raise RequestError(
                ErrorCode.LIMIT, f"you have used up your AI time; wait {wait + 1:.0f} s"
            )

    async def analyse(self, job: Job, user: str, is_legal: Callable[[str], bool]) -> SearchResult:
        """Thinks for a user, behind every game, out of their AI time."""
        self.check_ai(job.game, user)
        # Paid in advance, or a burst of requests would all pass the check.
        self._ai_time[user].spend(job.limits.seconds or 0)
        try:
            return await self.runner.run(
                job, priority=Priority.ANALYSIS, owner=user, is_legal=is_legal
            )
        except JobFailed as failure:
            raise RequestError(ErrorCode.NOT_ALLOWED, str(failure)) from None

    def take_turn(self, host: TableActor) -> asyncio.Task[None] | None:
        """Moves if it is the house's turn. Cancelling the task, if there is one, stops the AI."""
        table = host.table
        seat = table.mover
        if seat == CHANCE:
            host.submit(Play(CHANCE, table.turn, chance.roll(table, _SECURE)))
        elif seat is not None and table.seats[seat].kind == "random":
            host.submit(Play(seat, table.turn, _any_move(table), thinking_time=0))
        elif seat is not None and table.seats[seat].kind == "ai":
            return asyncio.create_task(self._think(host, seat))
        return None

    async def _think(self, host: TableActor, seat: int) -> None:
        table = host.table
        turn, user, started = table.turn, table.setup.creator, None
        job = replace(
            player_view.job(table, seat),
            level=table.seats[seat].level or FULL_STRENGTH,
            style=table.seats[seat].style,
            threads=table.seats[seat].threads,
            seed=_chooser(table).getrandbits(31),
        )

        def on_start() -> Job:
            nonlocal started
            started = time.monotonic()
            return replace(job, limits=self._limits(table, seat))

        def on_progress(thought: SearchResult) -> None:
            if table.turn == turn and host.audience.spectator_count:
                message = player_view.thinking(table, seat, thought)
                host.audience.publish(
                    lambda v: message if player_view.may_see_thoughts(table, v) else None
                )

        def on_outcome(outcome: Outcome) -> None:
            if isinstance(outcome, RequestError) and table.turn == turn and table.status != "over":
                _make_do(host, seat, f"its move was refused: {outcome}")

        try:
            thought = await self.runner.run(
                job,
                priority=Priority.MATCH if table.setup.match else Priority.PERSON,
                owner=user,
                on_start=on_start,
                on_progress=on_progress,
                is_legal=partial(is_legal, table),
            )
        except JobFailed as failure:
            _make_do(host, seat, str(failure))
            return
        finally:
            seconds = 0.0 if started is None else time.monotonic() - started
            self._ai_time[user].spend(seconds * job.threads)
        if thought.resigns:
            host.submit(Resign(seat))
            return
        judgement = Judgement(score=thought.score, depth=thought.depth, win_in=thought.win_in)
        play = Play(seat, turn, thought.move, thinking_time=thought.seconds, judgement=judgement)
        host.submit(play, on_outcome)

    def _limits(self, table: Table, seat: int) -> SearchLimits:
        occupant, clock, match = table.seats[seat], table.setup.clock, table.setup.match
        expected = table.game.facts.usual_moves - table.moves_made[seat]
        if match:
            remaining = table.clocks[seat] if clock else 0
            limits = match_limits(clock, remaining, match.patience, expected)
            return replace(limits, depth=occupant.depth, nodes=occupant.nodes)
        if clock and clock.per_move:
            limits = SearchLimits(0.9 * clock.per_move, 0.9 * clock.per_move)
        elif clock:
            limits = allocate_time(table.clocks[seat], clock.increment, moves_expected=expected)
        else:
            limits = NO_CLOCK_LIMITS if occupant.level == FULL_STRENGTH else _LONGEST_FOR_A_PERSON
        is_in_debt = self.seconds_until_ai_time(table.setup.creator) > 0
        share = 0 if is_in_debt else self.runner.slots / (self.runner.slots + self.runner.waiting)
        return SearchLimits(
            _rationed(limits.seconds, _LONGEST_FOR_A_PERSON.seconds, share),
            _rationed(limits.soft_seconds, _LONGEST_FOR_A_PERSON.soft_seconds, share),
        )


def match_limits(
    clock: TimeControl | None, remaining: float, patience: float, moves_expected: int = 0
) -> SearchLimits:
    """A fixed time for each move is used whole, since a match has a margin for the journey."""
    if clock is None:
        return SearchLimits(seconds=patience)
    if clock.per_move:
        return SearchLimits(clock.per_move, clock.per_move)
    return allocate_time(remaining, clock.increment, moves_expected=moves_expected)


def _rationed(seconds: float | None, most: float | None, share: float) -> float:
    assert seconds is not None and most is not None
    return min(seconds, max(min(seconds, most) * share, _SHORTEST_THOUGHT))


def _make_do(host: TableActor, seat: int, cause: str) -> None:
    """A person's game goes on with any legal move. A match is a measurement, so it is told."""
    table = host.table
    logger.error("the AI failed at table %s: %s", table.id, cause)
    if cause.startswith(FAULT_IN_THE_GAME):
        host.submit(Cancel(cause))  # Playing on at random would hide it from the game's author.
    elif table.setup.match:
        host.submit(Resign(seat, "crash", cause))
    else:
        host.submit(Play(seat, table.turn, _any_move(table), thinking_time=0))


def _any_move(table: Table) -> str:
    return table.game.move_text(
        table.state, _chooser(table).choice(table.game.actions(table.state))
    )


def _chooser(table: Table) -> random.Random:
    """In a match, the choices of `random` and the AI follow from its seed. The dice never do.

    Nor does a bluff: whoever knew the AI's luck could read its card from its move.
    """
    if (match := table.setup.match) and not table.game.facts.hidden_information:
        return random.Random(hash((match.seed, match.fixture, len(table.plies))))
    return _SECURE
