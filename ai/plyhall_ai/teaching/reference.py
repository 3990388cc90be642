"""Minimax and alpha-beta as a textbook gives them: the reference for the fast search.

Values here are always for the first seat, who maximises while the second minimises.
"""

import math
from collections.abc import Hashable

from plyhall_ai.core.scores import WIN_SCORE, score_of_share
from plyhall_ai.games.registry import ai_for
from plyhall_games.core.game import AnyGame


def minimax(game: AnyGame, state: Hashable, depth: int, ply: int = 0) -> float:
    if depth == 0 or game.is_end(state):
        return quiescence(game, state, ply)
    values = [
        minimax(game, game.successor(state, action), depth - 1, ply + 1)
        for action in game.actions(state)
    ]
    return max(values) if game.player(state) == 0 else min(values)


def alpha_beta(
    game: AnyGame,
    state: Hashable,
    depth: int,
    ply: int = 0,
    alpha: float = -math.inf,
    beta: float = math.inf,
) -> float:
    """Minimax's value, if that lies between `alpha` and `beta`; otherwise a bound beyond them.

    The first seat is already sure of `alpha` elsewhere, and the second of `beta`. Once the two
    meet, neither would let play come here, and the remaining moves need no look.
    """
    if depth == 0 or game.is_end(state):
        return quiescence(game, state, ply, alpha, beta)
    maximising = game.player(state) == 0
    best = -math.inf if maximising else math.inf
    for action in game.actions(state):
        value = alpha_beta(game, game.successor(state, action), depth - 1, ply + 1, alpha, beta)
        best, alpha, beta = _improved(maximising, best, value, alpha, beta)
        if alpha >= beta:
            break
    return best


def quiescence(
    game: AnyGame, state: Hashable, ply: int, alpha: float = -math.inf, beta: float = math.inf
) -> float:
    """The evaluation, once the noisy moves that either seat cares to make are played out."""
    if game.is_end(state):
        return _final_value(game, state, ply)
    maximising = game.player(state) == 0
    evaluation, in_check, noisy_moves = ai_for(game).evaluator(state).quiescence_inputs()
    best = -math.inf if maximising else math.inf
    if in_check:
        actions = game.actions(state)
    else:
        actions = [game.parse_move(state, move) for move in noisy_moves]
        stand_pat = evaluation if maximising else -evaluation
        best, alpha, beta = _improved(maximising, best, stand_pat, alpha, beta)
    for action in actions:
        if alpha >= beta:
            break
        value = quiescence(game, game.successor(state, action), ply + 1, alpha, beta)
        best, alpha, beta = _improved(maximising, best, value, alpha, beta)
    return best


def _improved(
    maximising: bool, best: float, value: float, alpha: float, beta: float
) -> tuple[float, float, float]:
    if maximising:
        return max(best, value), max(alpha, value), beta
    return min(best, value), alpha, min(beta, value)


def _final_value(game: AnyGame, state: Hashable, ply: int) -> float:
    share = game.utility(state)[0] / game.facts.max_utility
    return math.copysign(WIN_SCORE - ply, share) if abs(share) >= 1 else score_of_share(share)
