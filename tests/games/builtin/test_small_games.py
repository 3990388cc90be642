import functools

import pytest

from plyhall_games.catalog import load_game
from plyhall_games.checks.perft import perft
from plyhall_games.core.errors import IllegalMove, InvalidPosition, MalformedMove

TICTACTOE, CONNECT4 = load_game("tictactoe"), load_game("connect4")


def test_the_size_of_tic_tac_toe():
    @functools.cache
    def games_and_nodes(state):
        below = [games_and_nodes(TICTACTOE.successor(state, a)) for a in TICTACTOE.actions(state)]
        return sum(games for games, _ in below) or 1, 1 + sum(nodes for _, nodes in below)

    assert games_and_nodes(TICTACTOE.initial_state()) == (255_168, 549_946)
    assert games_and_nodes.cache_info().currsize == 5_478


def test_connect_four_perft_stops_at_wins_and_full_columns():
    assert perft(CONNECT4, CONNECT4.initial_state(), 8) == 5_673_234


def test_perft_of_a_plain_game():
    game = load_game("sticks:count=4")
    assert [perft(game, game.initial_state(), depth) for depth in range(5)] == [1, 3, 6, 4, 1]


def test_connect_four_errors():
    with pytest.raises(IllegalMove, match="column 4 is full"):
        CONNECT4.parse_move(CONNECT4.parse_position("444444"), "4")
    with pytest.raises(MalformedMove, match="not a column"):
        CONNECT4.parse_move(b"", "8")
    with pytest.raises(InvalidPosition, match="move 8: the game is over"):
        CONNECT4.parse_position("12121212")


def test_the_winning_line_is_marked():
    view = CONNECT4.view(CONNECT4.parse_position("1212121"))
    assert [cell.name for cell in view.cells if cell.alert] == ["a1", "a2", "a3", "a4"]


def test_a_position_refuses_to_overrun_its_stacks():
    chess = load_game("chess")
    position = chess.position(chess.initial_state())
    with pytest.raises(IndexError):
        position.undo()
    with pytest.raises(ValueError, match="depth"):
        position.perft_by_move(500)
