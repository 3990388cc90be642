"""Finds out how the AI will play a game with hidden information, by trying it."""

import random
from typing import NamedTuple

from plyhall_ai.core.control import SearchControl
from plyhall_ai.players import sampled
from plyhall_ai.search.imperfect_info.background_solver import MAX_POSITIONS
from plyhall_ai.search.imperfect_info.jobs import as_seen_by_mover
from plyhall_ai.solving.errors import Unsolvable
from plyhall_ai.solving.game_tree.expansion import expand
from plyhall_games.catalog import load_game
from plyhall_games.core.game import CHANCE, AnyGame
from plyhall_games.core.repeated_game import RepeatedGame
from plyhall_games.core.simultaneous import defines
from plyhall_games.matrices.matrix_game import one_round
from plyhall_protocol.jobs.job import Job, JobFailed, SearchLimits

TRIAL_SECONDS = 1.0
_TRIALS = 5
_MAX_PLIES = 1_000


class Trial(NamedTuple):
    """In how many positions the sampled search was tried, and in how many it found no state."""

    positions: int
    failures: int


def is_solved_whole(game: AnyGame) -> bool:
    """Whether the AI will compute an equilibrium. It may take seconds to tell."""
    if defines(game, "withdrawal"):
        return False
    try:
        expand(
            one_round(game) or (game.single if isinstance(game, RepeatedGame) else game),
            limit=MAX_POSITIONS,
        )
    except Unsolvable:
        return False
    return True


def is_unplayable(spec: str) -> bool:
    """Whether most of the AI's moves would be fallbacks. It may take seconds to tell."""
    game = load_game(spec)
    if defines(game, "sample_state"):
        return False
    positions, failures = try_sampling(spec, seed=0)
    return 2 * failures > positions and not is_solved_whole(game)


def try_sampling(spec: str, seed: int) -> Trial:
    """Searches briefly at positions spread over one random game."""
    game, rng = load_game(spec), random.Random(seed)
    state, moves, turns = game.initial_state(), list[str](), list[int]()
    while not game.is_end(state) and len(moves) < _MAX_PLIES:
        if game.player(state) != CHANCE:
            turns.append(len(moves))
        action = rng.choice(game.actions(state))
        moves.append(game.move_text(state, action))
        state = game.successor(state, action)
    chosen, failures = turns[:: -max(len(turns) // _TRIALS, 1)][:_TRIALS], 0
    for plies in chosen:
        job = Job(spec, moves=tuple(moves[:plies]), limits=SearchLimits(depth=1), seed=seed)
        try:
            decision = sampled.search(game, as_seen_by_mover(job), SearchControl(TRIAL_SECONDS))
            failures += decision.is_fallback
        except JobFailed:
            failures += 1
    return Trial(len(chosen), failures)
