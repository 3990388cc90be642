import random

import msgspec
import pytest

from plyhall_games.catalog import load_game
from plyhall_protocol import types
from plyhall_server.table import wire_boards


@pytest.mark.parametrize("name", ["chess", "connect4", "go", "backgammon", "tictactoe", "leduc"])
def test_a_remembered_board_equals_one_that_is_converted_afresh(name, monkeypatch):
    monkeypatch.setattr(wire_boards, "_MAX_CELLS", 200)
    game, boards, luck = load_game(name), wire_boards.WireBoards(), random.Random(1)
    state = game.initial_state()
    for _ in range(40):
        for seat in (0, 1, None):
            seen = game.observation(state, seat)
            afresh = msgspec.convert(game.view(seen), types.Board, from_attributes=True)
            assert boards.of(game, seen) == afresh
        if game.is_end(state):
            state = game.initial_state()
        state = game.successor(state, luck.choice(game.actions(state)))
