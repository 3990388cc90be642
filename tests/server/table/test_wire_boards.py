import random

import msgspec
import pytest

from plyhall_games.builtin.backgammon import notation
from plyhall_games.catalog import load_game
from plyhall_protocol import types
from plyhall_server.table import player_view, wire_boards
from plyhall_server.table.hidden_information import Viewer
from tests.support.tables import new_table, play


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


def test_a_rolls_plays_are_written_once_and_shown_as_if_they_were_parsed(monkeypatch):
    table, written, write = new_table("backgammon"), [], notation.play_text
    monkeypatch.setattr(notation, "play_text", lambda *args: written.append(args) or write(*args))
    play(table, "31")
    viewer = Viewer(table.mover, view=True, is_player=True)
    choices = player_view.update(table, viewer, after=table.sequence, now=0).choices
    assert len(written) == len(choices) == 16
    notation._written_plays.cache_clear()
    assert list(choices) == [
        player_view.legal_move(table.game, table.state, m) for m in table.legal
    ]
