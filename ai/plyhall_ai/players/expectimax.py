"""The player that chooses a move by expectiminimax."""

import random
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from plyhall_ai.core.context import SearchContext
from plyhall_ai.games.registry import ai_for
from plyhall_ai.search.expectimax.iterative_deepening import (
    DepthResult,
    RootMoves,
    deepen,
    search_chance_root,
)
from plyhall_ai.search.expectimax.levels import LEVELS
from plyhall_ai.search.expectimax.search import ExpectimaxSearch
from plyhall_games.core.game import CHANCE
from plyhall_protocol.jobs.job import SearchLimits, SearchResult

_MAX_SCORE = 10**6


def choose_move(context: SearchContext) -> SearchResult:
    game, state, control = context.game, context.state, context.control
    control.limit_nodes(LEVELS[context.job.level].nodes)
    position = ai_for(game).stochastic_position(state)
    search, texts = ExpectimaxSearch(position, control), position.choices()
    search_to_depth: Callable[[int], DepthResult | None]
    if game.player(state) == CHANCE:
        moves = list(range(len(texts)))
        search_to_depth = partial(search_chance_root, search, control, position.probabilities())
    else:
        moves = [move for move, text in enumerate(texts) if text in context.job.candidates]
        moves = moves or list(range(len(texts)))
        noise = _root_noise(context, moves)
        search_to_depth = RootMoves(search, control, game.player(state), noise).search_to_depth

    def as_result(found: DepthResult) -> SearchResult:
        move = texts[found.move]
        score = max(-_MAX_SCORE, min(round(100 * found.value), _MAX_SCORE))
        win_in = _win_in(context, move)
        spent = control.nodes, control.elapsed()
        # The line stops at the first move, since what follows depends on the dice.
        return SearchResult(move, score, win_in, found.depth, *spent, (move,))

    limits, first = _limits(context), DepthResult(moves[0], 0, 0)
    best = deepen(
        search_to_depth, search, control, limits, first, lambda r: context.report(as_result(r))
    )
    return as_result(best)


def _root_noise(context: SearchContext, moves: list[int]) -> dict[int, float]:
    rng = random.Random(context.job.seed)
    spread = LEVELS[context.job.level].noise * context.game.facts.max_utility
    return {move: rng.gauss(0, spread) for move in moves}


def _limits(context: SearchContext) -> SearchLimits:
    limits = context.job.limits
    depths = (limits.depth, LEVELS[context.job.level].depth)
    return replace(limits, depth=min(filter(None, depths), default=None))


def _win_in(context: SearchContext, move: str) -> int | None:
    """The result if the move ends the game. Any later result depends on chance, so is unproven."""
    game, seat = context.game, context.game.player(context.state)
    after = game.successor(context.state, game.parse_move(context.state, move))
    if seat == CHANCE or not game.is_end(after):
        return None
    result = game.utility(after)[seat]
    return (result > 0) - (result < 0)
