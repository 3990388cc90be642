"""Carries out jobs in this process."""

import zlib
from collections.abc import Callable

from plyhall_ai.alphabeta.budget import Budget
from plyhall_ai.alphabeta.deepening import deepen
from plyhall_ai.alphabeta.search import Search
from plyhall_ai.alphabeta.transpositions import TranspositionTable
from plyhall_ai.guides.lookup import guide_for
from plyhall_ai.levels import LEVELS
from plyhall_ai.suitability import refusal
from plyhall_games.compiled_game import CompiledGame
from plyhall_games.errors import GameError
from plyhall_games.game import state_after
from plyhall_games.registry import load_game
from plyhall_protocol.jobs import DEFAULT_TABLE_MEGABYTES, Job, JobFailed, Thought

_BYTES_A_NODE = 16


class Engine:
    """Keeps one transposition table warm from job to job."""

    def __init__(self, table_megabytes: int = DEFAULT_TABLE_MEGABYTES) -> None:
        self._table_bytes = table_megabytes * 2**20
        self._table = TranspositionTable(self._table_bytes)

    def think(
        self,
        job: Job,
        report: Callable[[Thought], None] = lambda _: None,
        budget: Budget | None = None,
    ) -> Thought:
        """Pass the job's `budget_for` to be able to stop it from outside. Raises `JobFailed`."""
        budget = budget or budget_for(job)
        try:
            game = load_game(job.game)
            if reason := refusal(game.facts):
                raise JobFailed(reason)
            state = state_after(game, job.position, job.moves)
        except GameError as error:
            raise JobFailed(str(error)) from error
        if game.is_end(state):
            raise JobFailed(f"the game is over: {game.end_reason(state)}")

        level = LEVELS[job.level]
        search = Search(
            guide_for(game, state),
            self._table_for(job, lasting_keys=isinstance(game, CompiledGame)),
            budget,
            quiescence=level.quiescence,
            noise=level.noise,
            seed=job.seed,
        )
        legal = [game.move_text(state, action) for action in game.actions(state)]
        if candidates := [move for move in legal if move in job.candidates]:
            search.confine_to(candidates)
            legal = candidates
        return deepen(search, budget, job.limits, legal, report)

    def _table_for(self, job: Job, *, lasting_keys: bool) -> TranspositionTable:
        """A job limited by nodes or depth gets an empty table, so that its answer is repeatable."""
        nodes = _node_limit(job)
        if nodes is not None:
            return TranspositionTable(min(self._table_bytes, nodes * _BYTES_A_NODE))
        if job.limits.depth is not None or not lasting_keys:
            return TranspositionTable(self._table_bytes)
        self._table.begin_search(zlib.crc32(f"{job.game} {job.thinker}".encode()))
        return self._table


def budget_for(job: Job) -> Budget:
    """Its time runs from now."""
    return Budget(job.limits.seconds, _node_limit(job))


def _node_limit(job: Job) -> int | None:
    limits = (job.limits.nodes, LEVELS[job.level].nodes)
    return min((nodes for nodes in limits if nodes is not None), default=None)
