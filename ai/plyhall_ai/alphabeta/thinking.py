"""Carries out a task by alpha-beta: two seats, zero-sum, no dice and no secrets."""

import zlib

from plyhall_ai.alphabeta.deepening import deepen
from plyhall_ai.alphabeta.levels import LEVELS
from plyhall_ai.alphabeta.search import Search
from plyhall_ai.alphabeta.transpositions import TranspositionTable
from plyhall_ai.guides.guide import Guide
from plyhall_ai.guides.lookup import guide_for
from plyhall_ai.provers import proven_thought
from plyhall_ai.task import Task
from plyhall_games.compiled_game import CompiledGame
from plyhall_protocol.jobs import Thought

_BYTES_A_NODE = 16


def think(task: Task) -> Thought:
    return proven_thought(task) or think_with(
        guide_for(task.game, task.state, task.job.level), task
    )


def think_with(guide: Guide, task: Task) -> Thought:
    job, level = task.job, LEVELS[task.job.level]
    task.budget.limit_nodes(level.nodes)
    search = Search(
        guide,
        _table_for(task),
        task.budget,
        quiescence=level.quiescence,
        noise=level.noise,
        seed=job.seed,
    )
    if job.candidates:
        search.confine_to(task.moves)
    return deepen(search, task.budget, job.limits, task.moves, task.report)


def _table_for(task: Task) -> TranspositionTable:
    """A job limited by nodes or depth gets an empty table, so that its answer is repeatable."""
    job, size = task.job, task.memory.size_in_bytes
    node_limits = [nodes for nodes in (job.limits.nodes, LEVELS[job.level].nodes) if nodes]
    if node_limits:
        return TranspositionTable(min(size, min(node_limits) * _BYTES_A_NODE))
    if job.limits.depth is not None or not isinstance(task.game, CompiledGame):
        return TranspositionTable(size)
    table = task.memory.keep(TranspositionTable, lambda: TranspositionTable(size))
    table.begin_search(zlib.crc32(f"{job.game} {job.thinker}".encode()))
    return table
