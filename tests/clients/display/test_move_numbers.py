import pytest

from plyhall_clients.display.move_numbers import move_number, place_text
from plyhall_protocol.client.replies import Moved


def moves_of(*played):
    return [Moved(0, 0, seat, move) for seat, move in played]


def test_a_place_is_told_by_its_round_and_not_its_ply():
    moves = moves_of((0, "e4"), (1, "e5"), (0, "Nf3"))
    assert [place_text(moves, plies) for plies in range(4)] == [
        "The start of the game.",
        "After move 1: e4.",
        "After move 1: e5.",
        "After move 2: Nf3.",
    ]


@pytest.mark.parametrize("asks_to_roll", [False, True])
def test_a_roll_and_its_play_are_one_turn(asks_to_roll):
    played = []
    for seat in (0, 1, 0, 1, 0):
        played += [*[(seat, "roll")] * asks_to_roll, (-1, "31"), (seat, "8/5 6/5")]
    moves = moves_of(*played)
    plays = [index for index, move in enumerate(moves) if move.move == "8/5 6/5"]
    assert [move_number(moves, index) for index in plays] == [1, 1, 2, 2, 3]
