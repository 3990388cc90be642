"""The Go AI's playouts: their tactics, how they end a game, the levels and the reuse of trees."""

import random

import pytest

from plyhall_ai.engine.engine import Engine
from plyhall_games.catalog import load_game
from plyhall_games.core.game import state_after
from plyhall_protocol.jobs.job import Job, SearchLimits
from tests.support.go_positions import SETTLED

GO = load_game("go")


class PlayoutEngine(Engine):
    def search(self, job):
        return super().search(job, skill=job.level)  # A skill keeps the playouts, even at level 8.


ENGINE = PlayoutEngine(4)
# Black has two thirds of the board for certain, and the rest is still open.
ROUT = "2X1X1X2/XXXXXXXXX/1X1X1X1X1/XXXXXXXXX/9/XXXXXXXXX/9/2O3O2/9 w"


def best_move(position=None, moves="", level=6, game="go", seed=0, **limits):
    return ENGINE.search(
        Job(game, position, tuple(GO.split_moves(moves)), SearchLimits(**limits), level, seed)
    )


def play(position, moves, players):
    """Each player is a level, or a function from the legal moves to one of them."""
    moves = moves.split()
    while not GO.is_end(state := state_after(GO, position, moves)):
        player = players[GO.player(state)]
        if callable(player):
            moves.append(player(GO.actions(state)))
        else:
            moves.append(best_move(position, " ".join(moves), player, seed=len(moves)).move)
    return state, moves


@pytest.mark.parametrize("side", "bw")
def test_the_vital_point_of_a_group_that_decides_the_game_is_found(side):
    position = "3OX4/OOOOX1X2/XXXXX2X1/2X1XXXXX/XXXXXOOOO/OOOOOO1O1/2O1O1O2/1O1O1O1O1/9"
    assert best_move(f"{position} {side}", game="go:komi=0.5").move == "B9"


@pytest.mark.parametrize("level", [1, 4, 7])
@pytest.mark.parametrize("moves", ["", "pass"])
def test_winner_and_loser_both_pass_when_nothing_is_left(level, moves):
    result = best_move(SETTLED, moves, level, game="go:komi=0.5")
    assert (result.move, result.resigns) == ("pass", False)


@pytest.mark.parametrize("moves", ["pass pass", "pass pass accept"])
def test_a_true_count_is_accepted_by_either_side(moves):
    assert best_move(SETTLED, moves, game="go:komi=0.5").move == "accept"


@pytest.mark.parametrize("level", [1, 6])
def test_an_early_pass_is_not_answered_with_another(level):
    assert best_move(moves="E5 C3 G3 C7 pass", level=level).move != "pass"


def test_a_count_of_an_unfinished_game_is_turned_down():
    assert best_move(moves="pass pass").move == "resume"


def test_dead_stones_are_captured_if_the_opponent_will_not_agree():
    def stubborn(moves):
        return moves[-1]  # Which is to pass, or to resume.

    state, moves = play(SETTLED, "", [4, stubborn])
    assert "resume" in moves
    assert GO.utility(state) == (1, -1)
    assert "A7" not in GO.position(state).setup().points_of("O")


def test_it_corrects_false_marks_once_and_then_resumes():
    cheat = "pass pass accept dead E9 accept"
    result = best_move(SETTLED, cheat)
    assert [move.split()[0] for move in result.pv] == ["alive", "accept"]
    assert best_move(SETTLED, f"{cheat} {' '.join(result.pv)} dead E9 accept").move == "resume"


def test_a_hopeless_game_is_resigned_only_by_the_loser():
    assert best_move(ROUT, level=8, depth=9).resigns
    assert not best_move(ROUT, "E2", level=8, depth=9).resigns


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_even_a_short_search_tells_who_is_winning(level):
    assert best_move(ROUT, level=level).score < -100
    assert best_move(ROUT, "E2", level=level).score > 100


def test_a_handicap_is_no_reason_to_resign():
    assert not best_move(game="go:handicap=9", level=8, depth=6).resigns


def test_the_lowest_level_beats_random_moves_and_ends_the_game():
    state, _ = play(None, "", [random.Random(1).choice, 1])
    assert GO.utility(state) == (-1, 1)
    assert GO.end_reason(state).startswith("area")


def test_a_higher_level_wins():
    assert GO.utility(play(None, "", [4, 1])[0]) == (1, -1)


def test_a_timed_search_builds_on_its_last_tree():
    engine = PlayoutEngine(4)
    pv = engine.search(Job("go", limits=SearchLimits(depth=10))).pv
    assert len(pv) >= 3
    # With no time for a simulation, only the last tree can supply a line of several moves.
    no_time = Job("go", None, pv[:1], SearchLimits(seconds=0))
    assert len(PlayoutEngine(4).search(no_time).pv) == 1
    assert engine.search(no_time).pv == pv[1:]


def test_a_search_to_a_depth_ignores_the_last_tree():
    engine = PlayoutEngine(4)
    first = engine.search(Job("go", limits=SearchLimits(depth=8)))
    job = Job("go", None, (first.move,), SearchLimits(depth=4))
    warm, fresh = engine.search(job), PlayoutEngine(4).search(job)
    assert (warm.pv, warm.score, warm.nodes) == (fresh.pv, fresh.score, fresh.nodes)


@pytest.mark.parametrize("spelling", [str.upper, str.lower])
def test_successive_timed_searches_give_legal_lines_however_moves_are_spelt(spelling):
    engine, moves = PlayoutEngine(1), ()
    for _ in range(12):
        result = engine.search(Job("go", None, moves, SearchLimits(seconds=0.02)))
        state_after(GO, moves=moves + result.pv)
        moves += tuple(map(spelling, result.pv[:1]))
