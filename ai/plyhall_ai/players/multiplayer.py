"""Carries out a task by max^n or by the paranoid search. Both have alpha-beta's levels."""

from dataclasses import replace as with_fields

from msgspec.structs import replace

from plyhall_ai.core.context import SearchContext
from plyhall_ai.games.registry import ai_for
from plyhall_ai.players.alphabeta import think_with
from plyhall_ai.search.alphabeta.levels import LEVELS
from plyhall_ai.search.multiplayer.evaluator import MultiplayerEvaluator
from plyhall_ai.search.multiplayer.maxn import MAX_DEPTH, MaxN
from plyhall_ai.search.multiplayer.paranoid import ParanoidEvaluator
from plyhall_protocol.jobs.job import SearchResult


def choose_move(task: SearchContext) -> SearchResult:
    """Max^n is the default, as it does slightly better overall in `benchmarks.strength.chinese_checkers`."""
    return _think_paranoid(task) if task.job.style == "paranoid" else _think_by_maxn(task)


def _guide(task: SearchContext) -> MultiplayerEvaluator:
    return ai_for(task.game).multiplayer_evaluator(task.state)


def _think_paranoid(task: SearchContext) -> SearchResult:
    def new_guide() -> ParanoidEvaluator:
        return ParanoidEvaluator(_guide(task))

    def only_if_sure(thought: SearchResult) -> SearchResult:
        """A win stands whatever the others do. Anything less needs them to join forces."""
        return thought if (thought.win_in or 0) > 0 else replace(thought, win_in=None)

    wary = with_fields(task, report=lambda thought: task.report(only_if_sure(thought)))
    return only_if_sure(think_with(new_guide(), wary, new_guide))


def _think_by_maxn(task: SearchContext) -> SearchResult:
    """Iterative deepening. It proves nothing, since the others may choose otherwise."""
    job, budget, level, guide = task.job, task.budget, LEVELS[task.job.level], _guide(task)
    budget.limit_nodes(level.nodes)
    search = MaxN(guide, budget, task.moves, level.noise, job.seed)
    mover = guide.position.seat_to_move()
    score, line, finished_depth = 0, task.moves[:1], 0

    def thought() -> SearchResult:
        spent = budget.nodes, budget.elapsed()
        return SearchResult(line[0], score, None, finished_depth, *spent, tuple(line))

    for depth in range(1, min(level.depth or job.limits.depth or MAX_DEPTH, MAX_DEPTH) + 1):
        scores, new_line, solved = search.to_depth(depth)
        if new_line:
            score, line = scores[mover], new_line
        if budget.exhausted:
            break
        finished_depth = depth
        task.report(thought())
        soft = job.limits.soft_seconds
        if solved or (soft is not None and (len(task.moves) == 1 or budget.elapsed() >= soft)):
            break
    return thought()
