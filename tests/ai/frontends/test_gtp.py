import math
import random

import pytest

from plyhall_ai.frontends.gtp.clock import GtpClock, time_control
from plyhall_ai.frontends.gtp.session import GtpSession
from plyhall_games.builtin.go.notation import parse_position
from plyhall_protocol.time_controls import starting_time
from tests.support.go_positions import KO, SETTLED


def answers(*commands, captures_dead=False):
    written = []
    session = GtpSession(3, None, captures_dead=captures_dead)
    session.run(["boardsize 9", *commands], written.append)
    assert all(answer.endswith("\n\n") and "\n\n" not in answer[:-1] for answer in written)
    return [answer.strip() for answer in written[1:]]


def stones(position):
    setup = parse_position(position, 9)
    return [f"play {c} {point}" for c, letter in ("bX", "wO") for point in setup.points_of(letter)]


def test_numbers_comments_and_quitting():
    lines = "\ufeff1 protocol_version\r\n", "", "# a remark", "22\tNAME # too", "quit", "name"
    assert answers(*lines) == ["=1 2", "=22 plyhall", "="]


def test_the_required_commands_are_listed_and_known():
    required = "protocol_version name version known_command list_commands quit boardsize"
    required += " clear_board komi play genmove"
    listed, *known = answers("list_commands", "known_command undo", "known_command fly")
    assert set(required.split()) <= set(listed.split())
    assert known == ["= true", "= false"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("fly", "unknown command"),
        ("boardsize 4", "unacceptable size"),
        ("kgs-rules mine", "unknown rules"),
        ("boardsize", "syntax error"),
        ("komi nan", "syntax error"),
        ("play red A1", "syntax error"),
        ("play b accept", "syntax error"),
        ("play b T19", "illegal move"),
        ("play b E5", "illegal move"),
        ("fixed_handicap 2", "board not empty"),
        ("fixed_handicap 10", "invalid number of stones"),
        ("final_status_list ill", "syntax error"),
        ("time_left b 1e999 0", "syntax error"),
        ("loadsgf missing.sgf", "cannot load file"),
    ],
)
def test_a_bad_command_changes_nothing(command, cause):
    _, before, failure, after = answers("play w E5", "showboard", command, "showboard")
    assert (failure, after) == (f"? {cause}", before)


def test_a_ko_may_not_be_retaken_at_once():
    moves = "play b E5", "play w D5", "play w A1", "play b A9", "play w D5"
    assert answers(*stones(KO), *moves)[-4:] == ["? illegal move", "=", "=", "="]


def test_either_colour_moves_at_any_time_and_undo_goes_back():
    *moves, board, _, _, _, last = answers(
        "genmove w", "genmove w", "showboard", *["undo"] * 2, "reg_genmove b", "undo"
    )
    assert len(set(moves)) == board.count("O") == 2
    assert last == "? cannot undo"


def test_handicaps():
    assert answers("fixed_handicap 3") == ["= C3 G7 C7"]
    assert len(answers("place_free_handicap 20")[0].split()) == 1 + 9
    assert answers("set_free_handicap A1 a1") == ["? bad vertex list"]
    assert answers("set_free_handicap A1 B2", "showboard")[1].count("X") == 2


def test_a_small_board_has_fewer_fixed_points_and_the_ai_places_the_rest():
    assert answers("boardsize 5", "fixed_handicap 2")[1] == "? invalid number of stones"
    points = answers("boardsize 8", "place_free_handicap 6")[1].split()[1:]
    assert (points[:4], len(set(points))) == (["C3", "F6", "C6", "F3"], 6)


def test_japanese_rules_outlast_a_new_board_and_count_prisoners():
    capture = "play w A1", "play b A2", "play b B1", "play b C3"
    told = answers("kgs-rules japanese", "boardsize 5", "komi 0", *capture, "final_score")
    assert told[-1] == "= B+23"


@pytest.mark.parametrize(("rules", "owed"), [("chinese", 4), ("aga", 3), ("new_zealand", 0)])
def test_white_gets_kgss_points_for_a_handicap_in_that_game_alone(rules, owed):
    game = ("boardsize 9", "komi 0.5", f"kgs-rules {rules}", "fixed_handicap 4", "final_score")
    *_, with_handicap, _, even = answers(*game, "clear_board", "final_score")
    assert (with_handicap, even) == (f"= B+{80.5 - owed}", "= W+0.5")


def test_a_loaded_record_keeps_its_rules_and_marks(tmp_path):
    text = "(;SZ[9]RU[Japanese]KM[6.5]AB[ea:ei]AW[fa:fi][bc];B[];W[];XA[dead B7];XA[accept])"
    (path := tmp_path / "game.sgf").write_text(text)
    assert answers(f"loadsgf {path}", "final_score")[1] == "= B+3.5"


def test_the_end_of_a_game():
    ending = "genmove b", "play w pass", "genmove b", "final_status_list dead", "final_score"
    told = answers(*stones(SETTLED), "komi 0.3", *ending)
    assert told[-5:] == ["= pass", "=", "= pass", "= H3 A7", "= B+8.5"]


@pytest.mark.parametrize(
    ("command", "flag"), [("kgs-genmove_cleanup b", False), ("genmove b", True)]
)
def test_dead_stones_are_captured_on_request(command, flag):
    turns = [command, "play w pass"] * 4
    told = answers(*stones(SETTLED), *turns, "final_status_list dead", captures_dead=flag)
    assert told[-3:] == ["= pass", "=", "= H3"]


def test_a_record_is_loaded_up_to_a_move(tmp_path):
    (path := tmp_path / "game.sgf").write_text("(;SZ[13];B[aa];W[bb];B[cc])")
    board = answers(f"loadsgf {path} 3", "showboard")[1]
    assert (board.count("X"), board.count("O"), board.count(".")) == (1, 1, 13 * 13 - 2)


def test_a_loaded_record_keeps_its_history(tmp_path):
    ko = "AB[ba][ab][bc]AW[ca][db][cc];B[ii];W[bb];B[cb]"
    (path := tmp_path / "game.sgf").write_text(f"(;SZ[9]{ko})")
    told = answers(f"loadsgf {path}", "play w B8", "undo", "undo", "undo", "undo", "showboard")
    assert told[:6] == ["=", "? illegal move", "=", "=", "=", "? cannot undo"]
    assert (told[6].count("X"), told[6].count("O")) == (3, 3)


@pytest.mark.parametrize(("before", "black", "white"), [(2, 1, 2), (3, 2, 2), (4, 2, 3), (9, 2, 4)])
def test_setup_stones_in_a_record_are_not_moves(tmp_path, before, black, white):
    (path := tmp_path / "game.sgf").write_text("(;SZ[9];B[aa];AW[ee];AW[ff];B[bb];W[cc];W[dd])")
    board = answers(f"loadsgf {path} {before}", "showboard")[1]
    assert (board.count("X"), board.count("O")) == (black, white)


def test_a_move_comes_even_with_no_time_left():
    assert answers("time_settings 60 0 0", "time_left b 0 0", "genmove b")[-1][:2] == "= "


@pytest.mark.parametrize(
    "settings", [(60,), (0, 5, 1), (10, 30, 10), (600, 2, 1), (1, 300, 25), (10, 5, 0, 3)]
)
def test_a_clock_never_runs_out(settings):
    control = time_control(*settings)
    clock = GtpClock(control, starting_time(control))
    for made in range(200):
        seconds = clock.limits(180 - made).seconds
        assert seconds < clock.left
        clock.charge(seconds)


@pytest.mark.parametrize(
    ("commands", "seconds"),
    [
        (["kgs-time_settings byoyomi 0 10 3"], 9),
        (["kgs-time_settings byoyomi 600 10 3", "time_left b 10 2"], 9),
        (["kgs-time_settings CANADIAN 600 100 10", "time_left b 20 4"], 4.5),
        (["time_settings 600 100 10", "time_left b 20 4"], 4.5),
        (["kgs-time_settings absolute 60", "time_left b 20 4"], 4.5),
        (["kgs-time_settings none", "time_left b 20 4"], 4.5),
    ],
)
def test_most_of_a_period_is_spent(commands, seconds):
    session, written = GtpSession(3, None, captures_dead=False), []
    session.run(commands, written.append)
    assert {answer.strip() for answer in written} == {"="}
    assert session._clocks[0].limits(100).soft_seconds == pytest.approx(seconds)


@pytest.mark.parametrize("settings", ["", "fischer 60 5", "byoyomi 60 5", "absolute x", "none 1"])
def test_an_unknown_kind_of_clock_is_refused(settings):
    assert answers(f"kgs-time_settings {settings}") == ["? syntax error"]


def test_any_numbers_for_a_clock_give_a_time_or_an_error():
    chooser, numbers = random.Random(1), ["-1", "0", "0.001", "0.5", "1", "7", "1e9", "1e308"]
    commands = {"time_settings": 3, "time_left b": 2, "kgs-time_settings absolute": 1}
    commands |= {"kgs-time_settings byoyomi": 3, "kgs-time_settings canadian": 3}
    session = GtpSession(3, None, captures_dead=False)
    for command, count in chooser.choices(list(commands.items()), k=2000):
        session.run([" ".join([command, *chooser.choices(numbers, k=count)])], lambda _: None)
        for clock in session._clocks.values():
            assert 0 <= clock.limits(100).seconds < math.inf
            clock.charge(0.3)
