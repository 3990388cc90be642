"""Makes the moves of the server's own players: chance, `random` and the AI."""

import asyncio
import logging
import random
import time
from functools import partial

from msgspec.structs import replace

from plyhall_games.core.errors import FAULT_IN_THE_GAME
from plyhall_games.core.game import CHANCE
from plyhall_protocol.errors import RequestError
from plyhall_protocol.jobs.job import (
    Job,
    JobExecutor,
    JobFailed,
    Priority,
    SearchResult,
)
from plyhall_server.live.ai_quota import AiQuota
from plyhall_server.live.live_table import LiveTable, Outcome
from plyhall_server.live.time_manager import search_limits
from plyhall_server.table import ai_options, chance, hidden_information, player_view
from plyhall_server.table.commands import MakeMove, Resign, ServerAbort
from plyhall_server.table.events import StoredEvaluation
from plyhall_server.table.moves import is_legal
from plyhall_server.table.state import Table

logger = logging.getLogger(__name__)

_SECURE = random.SystemRandom()


class ServerPlayers:
    """Draws chance outcomes, picks random moves, and turns an AI seat's turn into a job."""

    def __init__(self, executor: JobExecutor, quota: AiQuota) -> None:
        self._executor = executor
        self._quota = quota

    def take_turn(self, live: LiveTable) -> asyncio.Task[None] | None:
        """Moves if it is the server's turn. For the AI, returns a task that can be cancelled."""
        table = live.table
        seat = table.mover
        if seat == CHANCE:
            live.submit(MakeMove(CHANCE, table.turn, chance.draw(table, _SECURE)))
        elif seat is not None and table.seats[seat].kind == "random":
            live.submit(MakeMove(seat, table.turn, _random_move(table), thinking_time=0))
        elif seat is not None and table.seats[seat].kind == "ai":
            return asyncio.create_task(self._search(live, seat))
        return None

    async def _search(self, live: LiveTable, seat: int) -> None:
        table = live.table
        turn, user, started = table.turn, table.setup.creator, None
        job = ai_options.apply_to_job(table.seats[seat], player_view.job(table, seat))
        job = replace(job, seed=_rng(table).getrandbits(31))

        def on_start() -> Job:
            nonlocal started
            started = time.monotonic()
            return replace(job, limits=search_limits(table, seat, self._time_share(user)))

        def on_progress(result: SearchResult) -> None:
            if table.turn == turn and live.spectator_count:
                message = player_view.thinking(table, seat, result)
                live.publish(
                    lambda v: message if hidden_information.may_see_search_info(table, v) else None
                )

        def on_outcome(outcome: Outcome) -> None:
            if isinstance(outcome, RequestError) and table.turn == turn and table.status != "over":
                _fallback_move(live, seat, f"its move was refused: {outcome}")

        try:
            result = await self._executor.run(
                job,
                priority=Priority.MATCH if table.setup.match else Priority.PERSON,
                owner=user,
                on_start=on_start,
                on_progress=on_progress,
                is_legal=partial(is_legal, table),
            )
        except JobFailed as failure:
            _fallback_move(live, seat, str(failure))
            return
        finally:
            seconds = 0.0 if started is None else time.monotonic() - started
            self._quota.spend(user, seconds * job.threads)
        if result.resigns:
            live.submit(Resign(seat))
            return
        evaluation = StoredEvaluation(score=result.score, depth=result.depth, win_in=result.win_in)
        move = MakeMove(
            seat, turn, result.move, thinking_time=result.seconds, evaluation=evaluation
        )
        live.submit(move, on_outcome)

    def _time_share(self, user: str) -> float:
        """The part of its usual time that the AI gets: less under load, and none over quota."""
        if self._quota.seconds_in_debt(user):
            return 0
        return self._executor.slots / (self._executor.slots + self._executor.waiting)


def _fallback_move(live: LiveTable, seat: int, cause: str) -> None:
    """Handles a failed search: the AI forfeits a match game, and otherwise moves at random."""
    table = live.table
    logger.error("the AI failed at table %s: %s", table.id, cause)
    if cause.startswith(FAULT_IN_THE_GAME):
        # Playing on at random would hide the fault from the game's author.
        live.submit(ServerAbort(cause))
    elif table.setup.match:
        live.submit(Resign(seat, "crash", cause))
    else:
        live.submit(MakeMove(seat, table.turn, _random_move(table), thinking_time=0))


def _random_move(table: Table) -> str:
    return table.game.move_text(table.state, _rng(table).choice(table.game.actions(table.state)))


def _rng(table: Table) -> random.Random:
    """The random source for `random` and the AI. In a match it follows from the match's seed.

    Hidden-information games use the secure source: a known seed would reveal the AI's card.
    """
    if (match := table.setup.match) and not table.game.facts.hidden_information:
        return random.Random(hash((match.seed, match.game_number, len(table.plies))))
    return _SECURE
