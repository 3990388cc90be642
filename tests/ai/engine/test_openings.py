import pytest

from plyhall_ai.engine.engine import Engine
from plyhall_ai.engine.openings import random_openings
from plyhall_protocol.jobs.job import Job, SearchLimits


@pytest.mark.parametrize("game", ["chess", "connect4"])
def test_openings_differ_are_balanced_and_follow_the_seed(game):
    openings = random_openings(game, 12, seed=1)
    assert len(set(openings)) == 12
    assert openings == random_openings(game, 12, seed=1) != random_openings(game, 12, seed=2)
    for moves in openings:
        assert (
            abs(Engine(1).search(Job(game, moves=moves, limits=SearchLimits(nodes=50_000))).score)
            < 160
        )


def test_a_small_game_gives_only_its_drawn_openings():
    openings = random_openings("tictactoe", 5000, seed=1)
    assert len(openings) == 24
    assert {Engine(1).search(Job("tictactoe", moves=moves)).win_in for moves in openings} == {0}
