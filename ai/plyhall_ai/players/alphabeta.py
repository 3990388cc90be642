"""The alpha-beta player: two seats, zero-sum, no chance and no hidden information."""

import zlib
from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from plyhall_ai.core.context import SearchContext, WorkerCache
from plyhall_ai.core.control import SearchControl
from plyhall_ai.core.cores import available_cores
from plyhall_ai.games.registry import ai_for
from plyhall_ai.search.alphabeta.evaluator import Evaluator
from plyhall_ai.search.alphabeta.history import Histories
from plyhall_ai.search.alphabeta.iterative_deepening import deepen
from plyhall_ai.search.alphabeta.lazy_smp import helper_threads
from plyhall_ai.search.alphabeta.levels import LEVELS, Level
from plyhall_ai.search.alphabeta.monitor import SearchMonitor
from plyhall_ai.search.alphabeta.multi_pv import deepen_lines, solve_then_search
from plyhall_ai.search.alphabeta.search import Search
from plyhall_ai.search.alphabeta.transposition_table import TranspositionTable
from plyhall_games.core.compiled_game import CompiledGame
from plyhall_protocol.jobs.job import SearchResult
from plyhall_protocol.types import FULL_STRENGTH

_BYTES_PER_NODE = 16
_MAX_HISTORIES = 4


class _PersistentSearchState:
    """The transposition table and histories that one move's search leaves for the next."""

    def __init__(self, table_bytes: int) -> None:
        self.table = TranspositionTable(table_bytes)
        self.histories_of = lru_cache(_MAX_HISTORIES)(lambda owner: Histories())


def clear_table(cache: WorkerCache) -> None:
    """Forgets earlier searches, and leaves the table in memory for the next."""
    persistent = _persistent_state(cache)
    persistent.table.clear()
    persistent.histories_of.cache_clear()


def choose_move(context: SearchContext, monitor: SearchMonitor | None = None) -> SearchResult:
    job, ai = context.job, ai_for(context.game)

    def new_evaluator() -> Evaluator:
        return ai.evaluator(context.state, job.level)

    def search(context: SearchContext) -> SearchResult:
        return search_with(new_evaluator(), context, new_evaluator, monitor)

    # A lower level or a fixed depth asks for limited strength, so the solver is not used.
    if job.level < FULL_STRENGTH or job.limits.depth is not None:
        return search(context)
    if _line_count(context) > 1:
        return solve_then_search(context, ai.solve, search)
    return ai.solve(context) or search(context)


def search_with(
    evaluator: Evaluator,
    context: SearchContext,
    new_evaluator: Callable[[], Evaluator] | None = None,
    monitor: SearchMonitor | None = None,
    level: Level | None = None,
) -> SearchResult:
    """Runs iterative deepening, at the job's level unless another is given.

    Helper threads need `new_evaluator`, for positions of their own.
    """
    job, level = context.job, level or LEVELS[context.job.level]
    context.control.limit_nodes(level.nodes)
    table, histories = _tables_for(context, level)

    def new_search(
        evaluator: Evaluator, control: SearchControl, histories: Histories, seed: int
    ) -> Search:
        search = Search(
            evaluator,
            table,
            control,
            histories=histories,
            quiescence=level.quiescence,
            noise=level.noise,
            seed=seed,
        )
        if job.candidates:
            search.set_searchmoves(context.moves)
        return search

    def new_helper(number: int, control: SearchControl) -> Search:
        assert new_evaluator
        return new_search(new_evaluator(), control, Histories(), job.seed + number)

    limits = replace(job.limits, depth=level.depth or job.limits.depth)
    monitor = monitor or SearchMonitor()
    monitor.table = table
    monitor.searches = [
        new_search(evaluator, context.control, histories, job.seed)
        for _ in range(_line_count(context))
    ]
    with helper_threads(_helper_count(context) if new_evaluator else 0, new_helper) as controls:
        search, *others = monitor.searches
        if others:
            return deepen_lines(monitor, context, limits, controls)
        return deepen(search, context.control, limits, context.moves, context.report, controls)


def _line_count(context: SearchContext) -> int:
    return max(1, min(context.job.multi_pv or 1, len(context.moves)))


def _helper_count(context: SearchContext) -> int:
    """The number of helper threads: 0 if the result must repeat, or the rules hold the GIL."""
    job = context.job
    counts_nodes = job.limits.nodes or LEVELS[job.level].nodes
    if job.threads == 1 or counts_nodes or not isinstance(context.game, CompiledGame):
        return 0
    return min(job.threads, available_cores()) - 1


def _tables_for(context: SearchContext, level: Level) -> tuple[TranspositionTable, Histories]:
    """The job's tables. They are empty under a node or depth limit, so that the result repeats."""
    job, size = context.job, context.worker_cache.size_in_bytes
    node_limits = [nodes for nodes in (job.limits.nodes, level.nodes) if nodes]
    if node_limits:
        return TranspositionTable(min(size, min(node_limits) * _BYTES_PER_NODE)), Histories()
    if job.limits.depth is not None or not isinstance(context.game, CompiledGame):
        # A new key evicts the cached table, so that memory never holds two.
        return context.worker_cache.keep(object(), lambda: TranspositionTable(size)), Histories()
    persistent = _persistent_state(context.worker_cache)
    owner = zlib.crc32(f"{job.game} {job.affinity_key}".encode())
    persistent.table.begin_search(owner)
    return persistent.table, persistent.histories_of(owner)


def _persistent_state(cache: WorkerCache) -> _PersistentSearchState:
    return cache.keep(_PersistentSearchState, lambda: _PersistentSearchState(cache.size_in_bytes))
