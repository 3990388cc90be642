import pytest

from plyhall_protocol.client.reviews import ReviewedMove
from plyhall_protocol.types import Evaluation
from plyhall_server.review.accuracy import mark_for, move_accuracy, seat_summary
from plyhall_server.review.analyst import winning_chance


def test_marks_begin_at_5_10_and_15_points():
    losses = (0.049, 0.05, 0.099, 0.1, 0.149, 0.15)
    assert list(map(mark_for, losses)) == [None, *["inaccuracy"] * 2, *["mistake"] * 2, "blunder"]


def test_the_accuracy_of_a_move():
    assert list(map(move_accuracy, (0, 0.1, 1))) == pytest.approx([100, 64.6, 0], abs=0.05)


def test_a_score_becomes_a_chance():
    scores = Evaluation(0), Evaluation(400), Evaluation(10**6), Evaluation(5, win_in=-3)
    assert [winning_chance(each, 400) for each in scores] == [0.5, 0.9091, 1, 0]


def test_one_blunder_is_not_drowned_by_the_easy_moves_after_it():
    def move(loss, chance):
        return ReviewedMove(0, "a", "a", (chance,), loss, mark_for(loss))

    moves = [*[move(0, 0.5)] * 10, move(0.5, 0), *[move(0, 0)] * 30]
    summary = seat_summary(moves, 0)
    assert (summary.blunders, summary.luck) == (1, None)
    assert 50 < summary.accuracy < 85  # The plain mean is 98.
