"""Makes the moves of the server's own players: chance, `random` and the AI."""

import asyncio
import contextlib
import logging
import random
import time
from functools import partial

from msgspec.structs import replace

from plyhall_games.core.betting import AnyBettingGame, as_betting_game
from plyhall_games.core.errors import FAULT_IN_THE_GAME, GameError
from plyhall_games.core.game import CHANCE, line_labels
from plyhall_games.core.marking import without_marks
from plyhall_protocol.errors import RequestError
from plyhall_protocol.jobs.job import (
    Job,
    JobExecutor,
    JobFailed,
    Priority,
    SearchResult,
)
from plyhall_server.isolation.game import IsolatedGame, run_rules
from plyhall_server.live import proposals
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
_MAX_PV_PLIES = 10
_MIN_STALL_SECONDS = 0.5
_PAUSE_AFTER_A_FOLD = 1 / 3


class ServerPlayers:
    """Draws chance outcomes, picks random moves, and turns an AI seat's turn into a job."""

    def __init__(self, executor: JobExecutor, quota: AiQuota, showdown_seconds: float) -> None:
        self.stalled_seconds = 0.0
        """The total of the server's stalls, which stop its workers too if the machine pauses."""
        self._executor = executor
        self._quota = quota
        self._showdown_seconds = showdown_seconds

    def take_turn(self, live: LiveTable) -> asyncio.Task[None] | None:
        """Moves if it is the server's turn. For the AI, returns a task that can be cancelled."""
        table = live.table
        if table.mover == CHANCE and (poker := as_betting_game(table.game)):
            return self._deal(live, poker)
        searchers = []
        for seat in table.movers:
            if seat == CHANCE:
                live.submit(MakeMove(CHANCE, table.turn, chance.draw(table, _SECURE)))
            elif table.seats[seat].kind == "random":
                live.submit(MakeMove(seat, table.turn, _random_move(table, seat), thinking_time=0))
            elif table.seats[seat].kind == "ai":
                searchers.append(seat)
        return asyncio.create_task(self._search_for(live, searchers)) if searchers else None

    def _deal(self, live: LiveTable, poker: AnyBettingGame) -> asyncio.Task[None] | None:
        """Deals in one commit. People first get a moment to see how the last hand ended."""
        table = live.table
        cards = enumerate(chance.deal(table, poker, _SECURE), start=table.turn)
        first, *rest = (MakeMove(CHANCE, turn, move) for turn, move in cards)
        first.following = tuple(rest)
        if not (poker.is_between_hands(table.state) and _seats_a_person(live)):
            live.submit(first)
            return None
        share = 1 if poker.has_shown_cards(table.state) else _PAUSE_AFTER_A_FOLD
        return asyncio.create_task(_submit_after(share * self._showdown_seconds, live, first))

    async def propose(self, table: Table, job: Job) -> SearchResult | None:
        """Runs the job for a proposal of marks, unless its table's AI time is used up."""
        user = table.setup.creator
        if self._executor.refusal(job.game) or self._quota.seconds_in_debt(user):
            return None
        try:
            async with asyncio.timeout(proposals.MAX_WAIT_SECONDS):
                result = await self._executor.run(job, priority=Priority.PERSON, owner=user)
        except (JobFailed, TimeoutError) as failure:
            logger.warning("no marks were proposed at table %s: %r", table.id, failure)
            return None
        self._quota.spend(user, result.seconds)
        return None if result.fallback else result

    async def _search_for(self, live: LiveTable, seats: list[int]) -> None:
        async with asyncio.TaskGroup() as searches:
            for seat in seats[1:]:
                searches.create_task(self._search(live, seat))
            await self._search(live, seats[0])

    async def _search(self, live: LiveTable, seat: int) -> None:
        table = live.table
        if seat not in table.movers:
            return  # The game ended before this task began.
        turn, user, started = table.turn, table.setup.creator, None
        job = ai_options.apply_to_job(table.seats[seat], player_view.job_for_mover(table, seat))
        job = replace(job, seed=_rng(table).getrandbits(31))
        if live.bars_marks:
            job = replace(job, candidates=tuple(without_marks(table.game, list(table.legal))))

        stalled_before = self.stalled_seconds
        showing: asyncio.Task[None] | None = None

        def on_start() -> Job:
            nonlocal started, stalled_before
            started, stalled_before = time.monotonic(), self.stalled_seconds
            ratings = self._executor.level_ratings(job.game) if job.elo else ()
            return replace(job, limits=search_limits(table, seat, self._time_share(user), ratings))

        def on_progress(result: SearchResult) -> None:
            nonlocal showing
            if (
                table.turn != turn
                or not live.spectator_count
                or hidden_information.has_secrets(table)
            ):
                return
            if not isinstance(table.game, IsolatedGame):
                line = line_labels(table.game, table.state, result.pv[:_MAX_PV_PLIES])
                _show_progress(live, seat, result, line)
            elif showing is None or showing.done():
                showing = asyncio.create_task(_show_isolated_progress(live, seat, result))

        def on_outcome(outcome: Outcome) -> None:
            if isinstance(outcome, RequestError) and table.turn == turn and seat in table.movers:
                _fallback_move(live, seat, f"its move was refused: {outcome}")

        try:
            result = await self._executor.run(
                job,
                priority=Priority.MATCH if table.setup.match else Priority.PERSON,
                owner=user,
                on_start=on_start,
                on_progress=on_progress,
                is_legal=partial(_is_legal, table, seat),
            )
        except JobFailed as failure:
            _fallback_move(live, seat, str(failure))
            return
        finally:
            seconds = 0.0 if started is None else time.monotonic() - started
            self._quota.spend(user, seconds * job.threads)
        # The worker's own figure includes a stall that it shared, and `seconds` includes them all.
        stalled = self.stalled_seconds - stalled_before
        taken = (
            min(result.seconds, max(0, seconds - stalled))
            if stalled > _MIN_STALL_SECONDS
            else result.seconds
        )
        if result.resigns:
            live.submit(Resign(seat, thinking_time=taken))
            return
        evaluation = StoredEvaluation(score=result.score, depth=result.depth, win_in=result.win_in)
        move = MakeMove(seat, turn, result.move, thinking_time=taken, evaluation=evaluation)
        if result.fallback:
            move.fallback, move.evaluation = True, None
        live.submit(move, on_outcome)

    def _time_share(self, user: str) -> float:
        """The part of its usual time that the AI gets: less under load, and none over quota."""
        if self._quota.seconds_in_debt(user):
            return 0
        return self._executor.slots / (self._executor.slots + self._executor.waiting)


def _seats_a_person(live: LiveTable) -> bool:
    clients = filter(None, map(live.connection_of, range(len(live.table.seats))))
    return any(viewer.view for each in clients for viewer in live.seats_held(each).values())


async def _submit_after(seconds: float, live: LiveTable, move: MakeMove) -> None:
    await asyncio.sleep(seconds)
    live.submit(move)


def _is_legal(table: Table, seat: int, move: str) -> bool:
    """A user's parser cannot be waited for here, and workers spell moves as the rules do."""
    if seat not in table.movers:
        return True  # The table will refuse it, and the worker is not at fault.
    if isinstance(table.game, IsolatedGame):
        return move in table.legal_for(seat)
    return is_legal(table, seat, move)


def _show_progress(live: LiveTable, seat: int, result: SearchResult, line: tuple[str, ...]) -> None:
    table = live.table
    message = player_view.thinking(table, seat, result, line)
    live.publish(lambda v: message if hidden_information.may_see_search_info(table, v) else None)


async def _show_isolated_progress(live: LiveTable, seat: int, result: SearchResult) -> None:
    table, turn, game = live.table, live.table.turn, live.table.game
    with contextlib.suppress(GameError):  # The table ends only if play reaches the fault.
        line = await run_rules(game, line_labels, game, table.state, result.pv[:_MAX_PV_PLIES])
        if table.turn == turn and table.status != "over":
            _show_progress(live, seat, result, line)


def _fallback_move(live: LiveTable, seat: int, cause: str) -> None:
    """After a failed search of a built-in game, the AI forfeits in a match or plays at random."""
    table = live.table
    logger.error("the AI failed at table %s: %s", table.id, cause)
    if cause.startswith(FAULT_IN_THE_GAME):
        # Playing on at random would hide the fault from the game's author.
        live.submit(ServerAbort(cause))
    elif isinstance(table.game, IsolatedGame):
        # Its code may have hung or crashed the workers, and would do so again on every move.
        live.submit(ServerAbort(f"{FAULT_IN_THE_GAME}: the AI cannot search it: {cause}"))
    elif table.setup.match:
        live.submit(Resign(seat, "crash", cause))
    else:
        move = _random_move(table, seat)
        live.submit(MakeMove(seat, table.turn, move, thinking_time=0, fallback=True))


def _random_move(table: Table, seat: int) -> str:
    state = table.state_for(seat)
    actions = without_marks(table.game, table.game.actions(state))
    return table.game.move_text(state, _rng(table).choice(actions))


def _rng(table: Table) -> random.Random:
    """The random source for `random` and the AI. In a match it follows from the match's seed.

    Hidden-information games use the secure source: a known seed would reveal the AI's card.
    """
    if (match := table.setup.match) and not table.game.facts.hidden_information:
        return random.Random(hash((match.seed, match.game_number, len(table.plies))))
    return _SECURE
