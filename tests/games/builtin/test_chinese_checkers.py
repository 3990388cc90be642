import pytest

from benchmarks.oracles.checkers import compare_chinese_checkers
from plyhall_games.catalog import load_game
from plyhall_games.checks.conformance import check_game
from plyhall_games.core.errors import InvalidMove, InvalidPosition, UnknownGame
from plyhall_games.core.game import state_after
from tests.support import needs
from tests.support.tables import RED_NEARLY_HOME

TWO, THREE = load_game("chinese-checkers"), load_game("chinese-checkers:players=3")
START = "Y/YY/YYY/YYYY/13/12/11/10/9/10/11/12/13/RRRR/RRR/RR/R"
YELLOW_SQUATS = "Y/RR/RRR/1RRR/4R8/R11/11/10/9/10/11/12/13/YYYY/YYY/YY/1"


@pytest.mark.parametrize(("seats", "games"), [(2, 6), (3, 2), (4, 1), (6, 1)])
def test_random_games_agree_with_openspiel(seats, games):
    assert compare_chinese_checkers(needs.module("pyspiel"), seats, games) > 40 * seats * games


@pytest.mark.parametrize("seats", [3, 4, 6])
def test_every_number_of_seats_conforms(seats):
    assert check_game(load_game(f"chinese-checkers:players={seats}"), playouts=1) >= 150 * seats


def test_five_cannot_play():
    with pytest.raises(UnknownGame, match="2, 3, 4 or 6"):
        load_game("chinese-checkers:players=5")


def test_a_marble_that_stays_in_a_goal_does_not_keep_its_owner_out():
    state = state_after(TWO, f"{YELLOW_SQUATS} R", ["i13-j14"])
    assert (TWO.end_reason(state), TWO.utility(state)) == ("goal filled", [1, -1])


def test_filling_anothers_goal_finishes_for_them():
    position = "R/RR/RRR/1RRR/4Y8/R11/11/10/9/10/11/12/13/YYYY/YYY/YY/1 Y"
    assert TWO.utility(state_after(TWO, position, ["i13-j14"])) == [1, -1]


def test_the_rest_play_on_without_whoever_has_finished():
    state = state_after(THREE, RED_NEARLY_HOME, ["i13-j14", "e13-g11", "u13-s11"])
    assert (THREE.is_end(state), THREE.player(state)) == (False, 1)
    assert THREE.view(state).notes == ("Red 1st",)
    assert THREE.parse_position(THREE.position_text(state)) == state


@pytest.mark.parametrize(
    ("moves", "utility"), [("k3-m5 j14-k13", [1, -1]), ("j4-k5 j14-k13", [0, 0])]
)
def test_after_the_last_round_the_nearer_seat_wins(moves, utility):
    assert TWO.view(state_after(TWO, f"{START} R 150")).notes == ("Round 150 of 150",)
    state = state_after(TWO, f"{START} R 150", moves.split())
    assert (TWO.end_reason(state), TWO.utility(state)) == ("move limit", utility)


def test_a_seat_whose_marbles_are_walled_in_passes():
    wall = "YYYYY"
    position = f"1/2/3/4/13/12/11/10/9/10/11/G2GGGGGG2G/G3{wall}3G/RRRR/RRR/RR/R"
    state = state_after(THREE, position.replace("/9/", f"/{wall}4/") + " R")
    assert THREE.actions(state) == ["pass"]
    assert THREE.player(THREE.successor(state, "pass")) == 1


@pytest.mark.parametrize("text", ["j4-k5", " J4 K5 ", "j4k5"])
def test_a_move_is_read_however_it_is_written(text):
    assert TWO.parse_move(TWO.initial_state(), text) == "j4-k5"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("onward", "name its two ends"),
        ("m1-m5", "no marble on m1 that can move"),
        ("j4-m9", "it can go to i5, k5"),
        ("pass", "when no marble can move"),
        ("red-leaves", "not a move"),
    ],
)
def test_a_bad_move_names_its_fault(text, cause):
    with pytest.raises(InvalidMove, match=cause):
        TWO.parse_move(TWO.initial_state(), text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (START, "write it like"),
        (f"{START}/1 R", "18 rows"),
        (f"{START}R R", "should have 1 holes"),
        (f"{START[:-1]}1 R", "Red has 9 marbles"),
        (f"{START} G", "'G' is no colour"),
        (f"{START} R 0", "from 1 to 150"),
        (f"{START} R 1 ---", "lists 3 places"),
        (f"{START} R 1 RY", "then dashes"),
        (f"{YELLOW_SQUATS.replace('1RRR/4R8', 'RRRR/13')} Y", "Red's goal is full"),
    ],
)
def test_a_bad_position_names_its_fault(text, cause):
    with pytest.raises(InvalidPosition, match=cause):
        TWO.parse_position(text)


def test_a_long_run_of_spaces_in_a_move_is_no_hang():
    with pytest.raises(InvalidMove, match="not a move"):
        TWO.parse_move(TWO.initial_state(), "j4" + " " * 1_000_000 + "x")
