"""The fast search against the plain ones."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plyhall_ai.core.control import SearchControl
from plyhall_ai.games.registry import ai_for
from plyhall_ai.search.alphabeta.search import Search
from plyhall_ai.search.alphabeta.transposition_table import TranspositionTable
from plyhall_ai.teaching.reference import alpha_beta, minimax
from plyhall_games.catalog import load_game

# The most random plies before the search, and the depths for minimax and for alpha-beta.
SIZES = {
    "tictactoe": (6, 4, 9),
    "connect4": (30, 3, 6),
    "chess": (160, 1, 3),
    "checkers": (90, 2, 4),
    "chinese-checkers": (60, 1, 2),
    "sticks": (3, 6, 10),
    "picks": (3, 6, 8),
}


def random_state(game, seed, max_plies):
    rng, state = random.Random(seed), game.initial_state()
    for _ in range(rng.randint(0, max_plies)):
        following = game.successor(state, rng.choice(game.actions(state)))
        if game.is_end(following):
            break
        state = following
    return state


@pytest.mark.parametrize("name", SIZES)
@settings(max_examples=12)
@given(seed=st.integers(0, 2**32), table_bytes=st.sampled_from([64, 2**20]))
def test_the_exact_search_gives_the_textbook_value_at_every_depth(name, seed, table_bytes):
    game, (plies, minimax_depth, deepest) = load_game(name), SIZES[name]
    state = random_state(game, seed, plies)
    table = TranspositionTable(table_bytes)
    search = Search(ai_for(game).evaluator(state), table, SearchControl(), exact=True, seed=seed)
    sign = -1 if game.player(state) else 1
    for depth in range(1, deepest + 1):
        score, line, _ = search.search_to_depth(depth)
        assert sign * score == alpha_beta(game, state, depth)
        if depth <= minimax_depth:
            assert sign * score == minimax(game, state, depth)
            best = game.successor(state, game.parse_move(state, line[0]))
            assert sign * score == minimax(game, best, depth - 1, ply=1)
