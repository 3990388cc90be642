"""The alpha-beta player at a chosen rating, whose errors resemble a person's.

Its search is short, and on some moves very short, so it misses long and quiet lines. Now and then
it does not look at the opponent's replies at all, and so overlooks a threat. It always looks at
its own captures.
"""

import random
from dataclasses import replace as with_fields

from msgspec.structs import replace

from plyhall_ai.core.context import SearchContext
from plyhall_ai.games.registry import ai_for
from plyhall_ai.players import alphabeta
from plyhall_ai.search.alphabeta.evaluator import Evaluator
from plyhall_ai.search.alphabeta.levels import Level
from plyhall_ai.search.alphabeta.monitor import SearchMonitor
from plyhall_ai.search.alphabeta.skill import (
    HASTY_NODES,
    TOP_SKILL,
    careless_rate,
    haste_rate,
    level_at,
    oversight_rate,
)
from plyhall_protocol.jobs.job import SearchResult

_MIN_BOOK_PLIES = 2
_BOOK_PLIES_PER_SKILL = 2
_PIECE = 200  # An exchange that wins this much wins more than a pawn.
_FINISHING_NODES = 4_000  # Enough to mate with a rook.


def choose_move(
    context: SearchContext, skill: float, rng: random.Random, monitor: SearchMonitor | None
) -> SearchResult:
    """Plays at a skill below full strength. The job's level is the one drawn for this move."""
    if from_book := _book_move(context, skill, rng):
        context.report(from_book)
        return from_book
    if skill >= TOP_SKILL:
        return alphabeta.choose_move(context, monitor)
    ai, level = ai_for(context.game), level_at(skill)
    evaluator = ai.evaluator(context.state, context.job.level)
    static_score, *_ = evaluator.quiescence_inputs()
    if ai.winning_score is not None and static_score >= ai.winning_score:
        level = Level(max(level.nodes or 0, _FINISHING_NODES))
    elif not context.job.multi_pv and rng.random() < oversight_rate(skill):
        candidates = _obvious_moves(context.moves, evaluator, rng.random() < careless_rate(skill))
        context = with_fields(context, job=replace(context.job, candidates=candidates))
        level = Level(_FINISHING_NODES, level.noise, quiescence=False, depth=1)
    elif not context.job.multi_pv and rng.random() < haste_rate(skill):
        level = level._replace(nodes=HASTY_NODES)
    return alphabeta.search_with(evaluator, context, monitor=monitor, level=level)


def _book_move(context: SearchContext, skill: float, rng: random.Random) -> SearchResult | None:
    job = context.job
    if job.multi_pv or len(job.moves) >= _MIN_BOOK_PLIES + _BOOK_PLIES_PER_SKILL * skill:
        return None
    known = ai_for(context.game).book_moves(context.state)
    if not (allowed := [each for each in known if each.move in context.moves]):
        return None
    (chosen,) = rng.choices(allowed, [each.weight for each in allowed])
    return context.make_result([chosen.move], chosen.score, None, 1)


def _obvious_moves(moves: list[str], evaluator: Evaluator, is_careless: bool) -> tuple[str, ...]:
    """The captures of a hanging piece, or else the moves to a safe square.

    A careless move may go to any empty square. It still makes no losing capture, since without a
    quiescence search each of those would look like the best move.
    """
    for obvious in evaluator.moves_reaching(_PIECE), evaluator.moves_reaching(0, is_careless):
        if allowed := tuple(move for move in moves if move in obvious):
            return allowed
    return tuple(moves)
