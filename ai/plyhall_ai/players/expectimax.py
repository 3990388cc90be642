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
from plyhall_protocol.jobs.job import SearchResult

_MAX_SCORE = 10**6


def choose_move(context: SearchContext) -> SearchResult:
    game, state, control = context.game, context.state, context.control
    if found := ai_for(game).own_search(context):
        return found
    job, level = context.job, LEVELS[context.job.level]
    control.limit_nodes(level.nodes)
    position = ai_for(game).stochastic_position(state)
    search, texts = ExpectimaxSearch(position, control), position.choices()
    search_to_depth: Callable[[int], DepthResult | None]
    if game.player(state) == CHANCE:
        moves = list(range(len(texts)))
        search_to_depth = partial(search_chance_root, search, control, position.probabilities())
    else:
        moves = [move for move, text in enumerate(texts) if text in job.candidates]
        moves = moves or list(range(len(texts)))
        rng, spread = random.Random(job.seed), level.noise * game.facts.max_utility
        noise = {move: rng.gauss(0, spread) for move in moves}
        search_to_depth = RootMoves(search, control, game.player(state), noise).search_to_depth

    def as_result(found: DepthResult) -> SearchResult:
        move = texts[found.move]
        score = max(-_MAX_SCORE, min(round(100 * found.value), _MAX_SCORE))
        # The line stops at the first move, since what follows depends on the dice.
        return context.make_result([move], score, _win_in(context, move), found.depth)

    max_depth = min(filter(None, (job.limits.depth, level.depth)), default=None)
    limits, first = replace(job.limits, depth=max_depth), DepthResult(moves[0], 0, 0)
    best = deepen(
        search_to_depth, search, control, limits, first, lambda r: context.report(as_result(r))
    )
    return as_result(best)


def _win_in(context: SearchContext, move: str) -> int | None:
    """The result if the move ends the game. Any later result depends on chance, so is unproven."""
    game, seat = context.game, context.game.player(context.state)
    after = game.successor(context.state, game.parse_move(context.state, move))
    if seat == CHANCE or not game.is_end(after):
        return None
    result = game.utility(after)[seat]
    return (result > 0) - (result < 0)
