"""The Go network: its file, its inputs, its arithmetic, and how the AI plays with it."""

import random
from array import array

import pytest

from plyhall_ai.core.simd import available_simd_names
from plyhall_ai.engine.engine import Engine
from plyhall_ai.engine.rating_scales import read_scales
from plyhall_ai.games.go.ai import MIN_NETWORK_SIZE
from plyhall_ai.games.go.dead_stones import dead_stones
from plyhall_ai.games.go.network.estimate import NetworkEstimate
from plyhall_ai.games.go.network.features import Plane, features_of
from plyhall_ai.games.go.network.network_file import SHIPPED, decode_network, shipped_network
from plyhall_games.builtin.go.notation import point_names
from plyhall_games.catalog import load_game
from plyhall_games.core.game import state_after
from plyhall_protocol.jobs.job import Job, SearchLimits
from tests.support.go_positions import FINISHED, INVADED, KO, SETTLED
from tests.support.kernels import on_x86_linux, run_driver, run_driver_on_arm

GO = load_game("go")
DRIVER = "tests/ai/games/convolution_driver.c"
RULES = ["go:komi=0.5", "go:komi=0.5,rules=japanese"]
# The border is open at E1, where White could walk in.
OPEN_BORDER = "3XO4/1X1XO1O2/3XO4/1X1XO1O2/3XO4/1X1XO1O2/3XO4/1X1XO1O2/4O4 b"


def search(game="go", position=None, moves="", engine=None, seed=0, **limits):
    job = Job(game, position, tuple(moves.split()), SearchLimits(**limits), seed=seed)
    return (engine or Engine(1)).search(job)


def points_with(plane, position, moves=""):
    state = state_after(GO, position, moves.split())
    words = array("I", features_of(GO.position(state), "pass", False))
    return {name for name, word in zip(point_names(9), words, strict=True) if word >> plane & 1}


def test_the_shipped_network_is_within_its_size():
    assert shipped_network().encode() == SHIPPED.read_bytes()
    assert SHIPPED.stat().st_size < 8_000_000


def test_a_changed_or_shortened_file_is_refused():
    data, rng = SHIPPED.read_bytes(), random.Random(0)
    # The header's last eight bytes only count the samples, and three others are padding.
    for place in [*range(13), *range(16, 24), *rng.sample(range(32, len(data)), 20)]:
        changed = data[:place] + bytes([data[place] ^ rng.randrange(1, 256)]) + data[place + 1 :]
        for damaged in changed, data[:place]:
            with pytest.raises(ValueError, match=r"not a plyhall Go network|damaged|channels"):
                decode_network(damaged)


def test_the_inputs_show_a_ko_and_the_last_move():
    assert points_with(Plane.KO, KO, "E5") == {"D5"}
    assert points_with(Plane.LAST_MOVE, KO, "E5") == {"E5"}
    assert points_with(Plane.KO, KO, "E5 A1 A9") == set()


def test_the_inputs_show_a_ladder_unless_it_is_broken():
    ladder = "9/9/9/4X4/3XO4/3X1X3/9/9/9 b"
    assert points_with(Plane.IN_LADDER, ladder) == {"E5"}
    broken = "9/7O1/9/4X4/3XO4/3X1X3/9/9/9 b"
    assert points_with(Plane.STARTS_LADDER, ladder) > points_with(Plane.STARTS_LADDER, broken)


def test_each_convolution_is_right(tmp_path):
    assert run_driver(DRIVER, tmp_path, "gcc") == available_simd_names()


@on_x86_linux
def test_the_neon_convolution_is_right_under_qemu(tmp_path):
    assert run_driver_on_arm(DRIVER, tmp_path) == ["scalar", "neon"]


def test_every_level_of_vector_instructions_gives_the_same_opinion(monkeypatch):
    opinions = []
    for name in available_simd_names():
        monkeypatch.setenv("PLYHALL_SIMD", name)
        opinions.append(NetworkEstimate(GO, state_after(GO, FINISHED), symmetries=1).opinion)
    assert all(each == opinions[0] for each in opinions)


def test_a_lone_stone_in_a_wide_territory_is_dead():
    game = load_game("go:komi=6.5")
    state = state_after(game, INVADED, ["pass"] * 2)
    assert dead_stones(game, state) == {"B7"}
    assert game.score(state, dead_stones(game, state)).result == "B+2.5"


def test_each_side_has_its_dead_stone():
    assert dead_stones(GO, state_after(GO, SETTLED)) == {"A7", "H3"}


@pytest.mark.parametrize("size", range(5, 20))
def test_the_first_move_on_each_size_is_away_from_the_edge(size):
    result = search(f"go:size={size}", depth=1)
    row, column = divmod(point_names(size).index(result.move), size)
    assert min(row, column, size - 1 - row, size - 1 - column) >= 2


@pytest.mark.parametrize("side", "bw")
def test_a_vital_point_is_taken_though_the_board_looks_finished(side):
    position = "3OX4/OOOOX1X2/XXXXX2X1/2X1XXXXX/XXXXXOOOO/OOOOOO1O1/2O1O1O2/1O1O1O1O1/9"
    assert search("go:komi=0.5", f"{position} {side}", depth=5).move == "B9"


@pytest.mark.parametrize("game", RULES)
@pytest.mark.parametrize("moves", ["", "pass"])
def test_winner_and_loser_both_pass_when_nothing_is_left(game, moves):
    result = search(game, SETTLED, moves, depth=3)
    assert (result.move, result.resigns) == ("pass", False)


@pytest.mark.parametrize("rules", ["chinese", "japanese"])
def test_a_border_is_closed_before_passing_however_great_the_lead(rules):
    white_passed = OPEN_BORDER.replace(" b", " w")
    assert search(f"go:komi=-60.5,rules={rules}", white_passed, "pass", depth=5).move == "D1"


def test_a_winner_passes_though_it_expects_more_than_the_count():
    position = (
        "XO8OXXX1XOO1/XOO7OOX1X1XOO/XXOOOO3O1OOXXXXXO/1XXOXO2O1O2OXXXXO/2XXXXOOOOOOOOOXXOO/4XXOXO"
        "XXXXXOOOOO/4X1XXXXXOXXXOO2/4XX1XX1XOOXXXO1X/2X2X1XX1XXOOOXOOO/XXXXXXX1X1XOOOXXOOX/XOOOX1"
        "XXX1XOXOXXOXX/O1OX1XX3XXXOXXXX1/OOOXX1XX1XXOXOX2X1/1OOOXXXX1XXOXOXXXX1/1O1OX4XXOOOXXXXX/"
        "1O1OX2XXXOO1OXXOXO/OOOXX1XXXO1OOXXOOOO/OXX1XXXXXOO2OO4/OOXXXXXXOOO8 w"
    )
    assert search("go:size=19", position, "pass", depth=2).move == "pass"


def test_an_early_pass_is_not_answered_with_another():
    assert search(moves="E5 C3 G3 C7 pass", depth=2).move != "pass"


@pytest.mark.parametrize("spec", RULES)
def test_it_beats_random_moves_by_most_of_the_board_and_ends_the_game(spec):
    game, rng, moves = load_game(f"{spec},size=7"), random.Random(1), []
    while not game.is_end(state := state_after(game, None, moves)):
        if game.player(state):
            moves.append(search(game.spec, None, " ".join(moves), depth=2).move)
        else:
            actions = game.actions(state)
            moves.append("accept" if "accept" in actions else rng.choice(actions))
    assert game.score(state).lead < -30
    assert "limit" not in game.end_reason(state)


def test_dead_stones_are_captured_if_the_opponent_will_not_agree():
    moves = []
    while not GO.is_end(state := state_after(GO, SETTLED, moves)):
        ours = not GO.player(state) and search("go", SETTLED, " ".join(moves), depth=2).move
        moves.append(ours or GO.actions(state)[-1])  # The opponent passes, or resumes.
    assert GO.utility(state) == (1, -1)
    assert "A7" not in GO.position(state).setup().points_of("O")


def test_free_handicap_stones_are_placed_apart():
    spec, moves = "go:size=13,handicap=3,placement=free", []
    for _ in range(3):
        moves += search(spec, None, " ".join(moves), depth=2).pv
    places = [divmod(point_names(13).index(move), 13) for move in moves]
    assert len({(row > 6, column > 6) for row, column in places}) == len(moves) == 3


def test_time_that_cannot_be_saved_is_used():
    assert search(engine=Engine(16), moves="E5", seconds=0.3, soft_seconds=0.3).seconds >= 0.3


def test_a_full_tree_ends_the_search_with_a_move():
    engine = Engine(0)
    first = search(engine=engine)
    assert first.depth < 7
    assert search(engine=engine, moves=first.move).move in point_names(9)


@pytest.mark.parametrize(
    ("game", "position", "moves"),
    [("go", SETTLED, "pass pass resume"), ("go:handicap=2,placement=free", None, "G7 C3")],
)
def test_a_kept_tree_follows_a_count_and_a_free_handicap(game, position, moves):
    engine, moves, rules = Engine(0), moves.split(), load_game(game)
    for played in (moves[:count] for count in range(len(moves) + 1)):
        result = search(game, position, " ".join(played), engine)
        assert result.move in rules.actions(state_after(rules, position, played))


def test_a_timed_search_builds_on_its_last_tree():
    engine = Engine(4)
    pv = search(engine=engine, depth=5).pv
    assert len(pv) >= 3
    # With no time for a simulation, only the last tree can supply a line of several moves.
    assert len(search(moves=pv[0], seconds=0).pv) == 1
    assert search(moves=pv[0], engine=engine, seconds=0).pv[0] == pv[1]


def test_a_hopeless_game_is_resigned_only_by_the_loser():
    rout = "2X1X1X2/XXXXXXXXX/1X1X1X1X1/XXXXXXXXX/4X4/2X3X2/9/2O3O2/9 w"
    assert search(position=rout, depth=3).resigns
    assert not search(position=rout, moves="E2", depth=3).resigns


def test_small_boards_keep_the_playouts():
    job = Job(f"go:size={MIN_NETWORK_SIZE - 1}", limits=SearchLimits(depth=2))
    assert Engine(1).search(job).nodes == Engine(1).search(job, skill=8).nodes


def test_only_the_candidates_are_searched():
    job = Job("go", limits=SearchLimits(depth=3), candidates=("A1", "B2"))
    assert Engine(1).search(job).move == "B2"


def test_a_rating_keeps_the_playouts_up_to_the_top_of_the_scale():
    def nodes(**strength):
        return Engine(1).search(Job("go", limits=SearchLimits(depth=2), **strength)).nodes

    top = read_scales()["go"].ratings[-1]
    assert nodes(elo=top) == nodes(level=7) > 5 * nodes()
    assert nodes(elo=top + 1) == nodes()


def test_a_doubtful_corner_does_not_make_it_fill_its_own_territory_under_japanese_rules():
    board = (
        "1OOOXX1X1/OX1OOXXOO/OOOOXX1OX/XOXOOXXXX/XXXOOOOXO/1OXXXXOOO/XXOOX1XOO/2OXXXXXO/1X1XXXXOO"
    )
    assert search("go:rules=japanese", f"{board} b - passed prisoners=2,0", depth=7).move == "pass"
