import random

import pytest

from plyhall_games.catalog import load_game
from tests.support import needs


def chess_moves(pyspiel, theirs):
    board = theirs.board()
    return {pyspiel.chess.action_to_move(a, board).to_lan(): a for a in theirs.legal_actions()}


def connect4_moves(_, theirs):
    return {str(action + 1): action for action in theirs.legal_actions()}


def tictactoe_moves(_, theirs):
    return {"abc"[action % 3] + str(action // 3 + 1): action for action in theirs.legal_actions()}


@pytest.mark.parametrize(
    ("name", "their_name", "their_moves", "games"),
    [
        ("tictactoe", "tic_tac_toe", tictactoe_moves, 300),
        ("connect4", "connect_four", connect4_moves, 1000),
        ("chess", "chess", chess_moves, 30),
    ],
)
def test_random_games_agree(name, their_name, their_moves, games):
    pyspiel = needs.module("pyspiel")
    game, their_game, rng = load_game(name), pyspiel.load_game(their_name), random.Random(2)
    for _ in range(games):
        state, theirs = game.initial_state(), their_game.new_initial_state()
        first = theirs.current_player()
        while not game.is_end(state):
            moves = their_moves(pyspiel, theirs)
            assert sorted(game.actions(state)) == sorted(moves)
            move = rng.choice(game.actions(state))
            state = game.successor(state, move)
            theirs.apply_action(moves[move])
        assert theirs.is_terminal()
        assert game.utility(state)[0] == theirs.returns()[first]
