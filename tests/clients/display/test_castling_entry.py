import pytest

from plyhall_clients.display.move_entry import entry_for
from plyhall_games.catalog import load_game
from tests.support.boards import update_at
from tests.support.chess960 import SPEC


@pytest.mark.parametrize(
    ("squares", "label"), [("b1 h1", "O-O"), ("b1 g1", "O-O"), ("b1 a1", "O-O-O"), ("b1 c1", "Kc1")]
)
def test_chess960_castling_is_entered_with_the_cursor(squares, label):
    game = load_game(SPEC)
    entry = entry_for(update_at(game, game.parse_position("4k3/8/8/8/8/8/8/RK5R w KQ - 0 1")))
    for square in squares.split():
        entry.pick(square)
    assert entry.finished().label == label
