"""Carries out a task by expectiminimax: two seats, zero-sum, with dice and no secrets."""

import random
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from plyhall_ai.core.context import SearchContext
from plyhall_ai.games.registry import ai_for
from plyhall_ai.search.expectimax.iterative_deepening import (
    Choosing,
    Verdict,
    average_to_depth,
    deepen,
)
from plyhall_ai.search.expectimax.levels import LEVELS
from plyhall_ai.search.expectimax.search import Search
from plyhall_games.core.game import CHANCE
from plyhall_protocol.jobs.job import SearchLimits, SearchResult

_MAX_SCORE = 10**6


def choose_move(task: SearchContext) -> SearchResult:
    game, state, budget = task.game, task.state, task.budget
    budget.limit_nodes(LEVELS[task.job.level].nodes)
    tree = ai_for(game).stochastic_position(state)
    search, texts = Search(tree, budget), tree.choices()
    to_depth: Callable[[int], Verdict | None]
    if game.player(state) == CHANCE:
        moves = list(range(len(texts)))
        to_depth = partial(average_to_depth, search, budget, tree.odds_of_choices())
    else:
        moves = [move for move, text in enumerate(texts) if text in task.job.candidates]
        moves = moves or list(range(len(texts)))
        choosing = Choosing(search, budget, game.player(state), _whims(task, moves))
        to_depth = choosing.to_depth

    def thought(verdict: Verdict) -> SearchResult:
        move = texts[verdict.move]
        score = max(-_MAX_SCORE, min(round(100 * verdict.value), _MAX_SCORE))
        win_in = _win_in(task, move)
        spent = budget.nodes, budget.elapsed()
        # The line stops at the first move, since what follows depends on the dice.
        return SearchResult(move, score, win_in, verdict.depth, *spent, (move,))

    limits, first = _limits(task), Verdict(moves[0], 0, 0)
    return thought(
        deepen(to_depth, search, budget, limits, first, lambda each: task.report(thought(each)))
    )


def _whims(task: SearchContext, moves: list[int]) -> dict[int, float]:
    chooser = random.Random(task.job.seed)
    spread = LEVELS[task.job.level].noise * task.game.facts.max_utility
    return {move: chooser.gauss(0, spread) for move in moves}


def _limits(task: SearchContext) -> SearchLimits:
    limits = task.job.limits
    depths = (limits.depth, LEVELS[task.job.level].depth)
    return replace(limits, depth=min(filter(None, depths), default=None))


def _win_in(task: SearchContext, move: str) -> int | None:
    """Beyond the move itself, dice make a result likely rather than proven."""
    game, seat = task.game, task.game.player(task.state)
    after = game.successor(task.state, game.parse_move(task.state, move))
    if seat == CHANCE or not game.is_end(after):
        return None
    result = game.utility(after)[seat]
    return (result > 0) - (result < 0)
