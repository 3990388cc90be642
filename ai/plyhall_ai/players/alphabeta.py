"""Carries out a task by alpha-beta: two seats, zero-sum, no dice and no secrets."""

import zlib
from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from plyhall_ai.core.context import SearchContext
from plyhall_ai.core.control import SearchControl
from plyhall_ai.core.cores import available_cores
from plyhall_ai.games.registry import ai_for
from plyhall_ai.search.alphabeta.evaluator import Evaluator
from plyhall_ai.search.alphabeta.iterative_deepening import deepen
from plyhall_ai.search.alphabeta.lazy_smp import helping
from plyhall_ai.search.alphabeta.levels import LEVELS
from plyhall_ai.search.alphabeta.ordering.history import Histories
from plyhall_ai.search.alphabeta.search import Search
from plyhall_ai.search.alphabeta.transposition.table import TranspositionTable
from plyhall_games.core.compiled_game import CompiledGame
from plyhall_protocol.jobs.job import SearchResult
from plyhall_protocol.types import FULL_STRENGTH

_BYTES_A_NODE = 16
_EXPERIENCES_KEPT = 4


class _Warmth:
    """What one move's search leaves for the next."""

    def __init__(self, table_bytes: int) -> None:
        self.table = TranspositionTable(table_bytes)
        self.experience_of = lru_cache(_EXPERIENCES_KEPT)(lambda owner: Histories())


def choose_move(task: SearchContext) -> SearchResult:
    job, ai = task.job, ai_for(task.game)

    def new_guide() -> Evaluator:
        return ai.evaluator(task.state, job.level)

    # A lower level or a fixed depth asks for less than the truth, so those are not solved.
    if job.level == FULL_STRENGTH and job.limits.depth is None and (proven := ai.solve(task)):
        return proven
    return think_with(new_guide(), task, new_guide)


def think_with(
    guide: Evaluator, task: SearchContext, new_guide: Callable[[], Evaluator] | None = None
) -> SearchResult:
    """Each further thread needs a `new_guide`, with a position of its own."""
    job, level = task.job, LEVELS[task.job.level]
    task.budget.limit_nodes(level.nodes)
    table, experience = _knowledge_for(task)

    def new_search(
        guide: Evaluator, budget: SearchControl, experience: Histories, seed: int
    ) -> Search:
        search = Search(
            guide,
            table,
            budget,
            experience=experience,
            quiescence=level.quiescence,
            noise=level.noise,
            seed=seed,
        )
        if job.candidates:
            search.confine_to(task.moves)
        return search

    def new_helper(number: int, budget: SearchControl) -> Search:
        assert new_guide
        return new_search(new_guide(), budget, Histories(), job.seed + number)

    limits = replace(job.limits, depth=level.depth or job.limits.depth)
    search = new_search(guide, task.budget, experience, job.seed)
    with helping(_helpers_for(task) if new_guide else 0, new_helper) as budgets:
        return deepen(search, task.budget, limits, task.moves, task.report, budgets)


def _helpers_for(task: SearchContext) -> int:
    """None where the answer must be repeatable, or where the rules would hold the GIL."""
    job = task.job
    counts_nodes = job.limits.nodes or LEVELS[job.level].nodes
    if job.threads == 1 or counts_nodes or not isinstance(task.game, CompiledGame):
        return 0
    return min(job.threads, available_cores()) - 1


def _knowledge_for(task: SearchContext) -> tuple[TranspositionTable, Histories]:
    """A job limited by nodes or depth begins with none, so that its answer is repeatable."""
    job, size = task.job, task.memory.size_in_bytes
    node_limits = [nodes for nodes in (job.limits.nodes, LEVELS[job.level].nodes) if nodes]
    if node_limits:
        return TranspositionTable(min(size, min(node_limits) * _BYTES_A_NODE)), Histories()
    if job.limits.depth is not None or not isinstance(task.game, CompiledGame):
        # A new key makes it replace the warm table, so that memory never holds two.
        return task.memory.keep(object(), lambda: TranspositionTable(size)), Histories()
    warmth = task.memory.keep(_Warmth, lambda: _Warmth(size))
    owner = zlib.crc32(f"{job.game} {job.thinker}".encode())
    warmth.table.begin_search(owner)
    return warmth.table, warmth.experience_of(owner)
