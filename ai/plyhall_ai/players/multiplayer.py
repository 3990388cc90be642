"""The multiplayer player: max^n or the paranoid search. Both have alpha-beta's levels."""

from dataclasses import replace as with_fields

from msgspec.structs import replace

from plyhall_ai.core.context import SearchContext
from plyhall_ai.games.registry import ai_for
from plyhall_ai.players.alphabeta import search_with
from plyhall_ai.search.alphabeta.levels import LEVELS
from plyhall_ai.search.multiplayer.evaluator import MultiplayerEvaluator
from plyhall_ai.search.multiplayer.maxn import MAX_DEPTH, MaxN
from plyhall_ai.search.multiplayer.paranoid import ParanoidEvaluator
from plyhall_protocol.jobs.job import SearchResult


def choose_move(context: SearchContext) -> SearchResult:
    """Searches by max^n unless the job asks for the paranoid style.

    Max^n does slightly better overall in `benchmarks.strength.chinese_checkers`.
    """
    return _search_paranoid(context) if context.job.style == "paranoid" else _search_maxn(context)


def _evaluator(context: SearchContext) -> MultiplayerEvaluator:
    return ai_for(context.game).multiplayer_evaluator(context.state)


def _search_paranoid(context: SearchContext) -> SearchResult:
    def new_evaluator() -> ParanoidEvaluator:
        return ParanoidEvaluator(_evaluator(context))

    def hide_unproven_end(result: SearchResult) -> SearchResult:
        """Keeps `win_in` only for a win. A loss or a draw assumes that the others cooperate."""
        return result if (result.win_in or 0) > 0 else replace(result, win_in=None)

    filtered = with_fields(context, report=lambda result: context.report(hide_unproven_end(result)))
    return hide_unproven_end(search_with(new_evaluator(), filtered, new_evaluator))


def _search_maxn(context: SearchContext) -> SearchResult:
    """Iterative deepening. It proves nothing, since the others may choose otherwise."""
    job, control, level = context.job, context.control, LEVELS[context.job.level]
    evaluator = _evaluator(context)
    control.limit_nodes(level.nodes)
    search = MaxN(evaluator, control, context.moves, level.noise, job.seed)
    mover = evaluator.position.seat_to_move()
    score, line, finished_depth = 0, context.moves[:1], 0
    for depth in range(1, min(level.depth or job.limits.depth or MAX_DEPTH, MAX_DEPTH) + 1):
        scores, new_line, solved = search.search_to_depth(depth)
        if new_line:
            score, line = scores[mover], new_line
        if control.exhausted:
            break
        finished_depth = depth
        context.report(context.make_result(line, score, None, finished_depth))
        soft = job.limits.soft_seconds
        if solved or (soft is not None and (len(context.moves) == 1 or control.elapsed() >= soft)):
            break
    return context.make_result(line, score, None, finished_depth)
