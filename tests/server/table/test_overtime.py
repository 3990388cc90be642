"""Byo-yomi, Canadian overtime and delay at a table, and in its records."""

import io

import chess.pgn
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sgfmill import sgf

from plyhall_clients.net.records import as_record
from plyhall_games.record_formats import format_for_game, read_games
from plyhall_protocol.time_controls import NO_MAIN_TIME, Reading, reading
from plyhall_protocol.types import Clock
from plyhall_server.table import clocks, commands, player_view
from plyhall_server.table.events import TimeControl
from plyhall_server.table.hidden_information import Viewer
from tests.support.tables import TIMEOUTS, match_context, new_table, play, run

BYO_YOMI = TimeControl(base=60, periods=3, period=30)
CANADIAN = TimeControl(base=60, period_moves=3, period=30)
DELAY = TimeControl(base=60, delay=5)


def started(clock, game="go:size=19", **terms):
    """A table at which each side has made its free first move."""
    table = new_table(game, clock=clock, **terms)
    for _ in range(2):
        think(table, 0)
    return table


def think(table, seconds):
    move = next(move for move in table.legal_for(table.mover) if move != "pass")
    return play(table, move, now=table.time + seconds)


def face(table, seat=0):
    control = table.setup.clock_of(seat)
    return reading(control, table.clocks[seat], clocks.period_moves(table, seat))


def faces_after(table, *times):
    """The first seat's clock after each of its moves. The other seat answers at once."""
    faces = []
    for seconds in times:
        think(table, seconds)
        if table.status == "over":
            return [*faces, table.ending.reason]
        faces.append(face(table))
        think(table, 0)
    return faces


def test_a_move_within_a_period_restores_it_and_each_overrun_uses_one_up():
    assert faces_after(started(BYO_YOMI), 50, 39, 29, 61, 29, 31) == [
        Reading(10, periods=3),
        *[Reading(30, True, periods=3)] * 2,
        *[Reading(30, True, periods=1)] * 2,
        "time",
    ]


def test_a_canadian_period_begins_afresh_after_its_moves_and_keeps_nothing():
    assert faces_after(started(CANADIAN), 70, 5, 5, 1, 20, 10) == [
        Reading(20, True, period_moves=2),
        Reading(15, True, period_moves=1),
        Reading(30, True, period_moves=3),
        Reading(29, True, period_moves=2),
        Reading(9, True, period_moves=1),
        "time",
    ]


@pytest.mark.parametrize("moves", [1, 3])
def test_instant_moves_without_main_time_earn_exactly_one_new_period(moves):
    table = started(TimeControl(base=NO_MAIN_TIME, period_moves=moves, period=30))
    assert faces_after(table, *[0.0001] * moves)[-1] == Reading(30, True, period_moves=moves)


def test_a_delay_is_free_and_cannot_be_saved():
    assert faces_after(started(DELAY), 1, 5, 15, 54, 7) == [
        *(Reading(seconds, delay=5) for seconds in (60, 60, 50, 1)),
        "time",
    ]


def byo_yomi_by_the_book(main, times):
    periods = 3
    for seconds in times:
        main, over = max(0, main - seconds), seconds - main
        while over > 30:
            periods, over = periods - 1, over - 30
        if periods < 1:
            yield "time"
            return
        yield Reading(main, periods=3) if main else Reading(30, True, periods=periods)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 70).map(lambda whole: whole + 1 / 16), max_size=12))
def test_one_number_keeps_the_same_time_as_counting_periods(times):
    table = started(BYO_YOMI, "go")
    assert faces_after(table, *times) == list(byo_yomi_by_the_book(60, times))


@pytest.mark.parametrize(("clock", "flag"), [(BYO_YOMI, 150), (CANADIAN, 90), (DELAY, 65)])
def test_the_flag_falls_when_the_last_of_the_time_is_gone(clock, flag):
    table = started(clock)
    assert clocks.deadline(table, TIMEOUTS, 0) == flag
    assert not run(table, commands.Timeout(), flag - 0.01)
    assert run(table, commands.Timeout(), flag + 0.01)[0].reason == "time"


def test_a_move_within_a_matchs_margin_keeps_the_last_period():
    clock = TimeControl(base=NO_MAIN_TIME, periods=1, period=1)
    table = new_table("go", clock=clock, match=match_context())
    assert faces_after(table, 0, 1.4, 1.6) == [*[Reading(1, True, periods=1)] * 2, "time"]


@pytest.mark.parametrize("clock", [BYO_YOMI, CANADIAN, DELAY])
def test_a_takeback_restores_the_periods_and_the_moves_to_make(clock):
    table = started(clock)
    (before,) = faces_after(table, 62)
    think(table, 5 if clock == CANADIAN else 31 if clock == BYO_YOMI else 7)
    assert face(table) != before
    run(table, commands.Offer(0, "takeback"), table.time)
    run(table, commands.Answer(1, "takeback", True), table.time)
    assert (table.mover, face(table)) == (0, before)


@pytest.mark.parametrize(("seconds", "main_time"), [(2, 60), (15, 50)])
def test_an_adjournment_charges_only_what_is_past_the_delay(seconds, main_time):
    table = started(DELAY)
    assert clocks.elapsed_for_delays(table, seconds) == (seconds, 0)
    for kind, now in (("adjourn", seconds), ("resume", 500)):
        run(table, commands.Offer(0, kind), now)
        run(table, commands.Answer(1, kind, True), now)
    assert (face(table), face(table, 1)) == (Reading(main_time, delay=5), Reading(60, delay=5))
    assert clocks.elapsed_for_delays(table, 501) == (1, 0)


@pytest.mark.parametrize(
    "fields",
    [
        {"period": 30},
        {"periods": 3},
        {"periods": 3, "period_moves": 3, "period": 30},
        {"periods": 3, "period": 1e-9},
        {"periods": 3, "period": 30, "increment": 1},
        {"periods": 3, "period": 30, "moves": 40},
        {"delay": 3, "increment": 1},
    ],
)
def test_a_clock_that_mixes_kinds_is_refused(fields):
    with pytest.raises(ValueError, match=r"overtime|period"):
        Clock(60, **fields)


def exported(clock, game, folder):
    """The file of a game whose first player took 10 s and then 54 s, and those moves read back."""
    table = started(clock, game)
    faces_after(table, 10, 54)
    run(table, commands.Resign(0), table.time + 1)
    record = as_record(player_view.record(table, Viewer(None, False, False)))
    form = format_for_game(game)
    (path := folder / f"game.{form.name}").write_text(text := form.begin_file()(record))
    (again,) = read_games(path)
    return text, [(ply.clock, ply.overtime) for ply in again.record.moves[2::2]]


@pytest.mark.parametrize("game", ["go", "chess", "checkers", "connect4"])
@pytest.mark.parametrize(
    ("clock", "text", "faces"),
    [
        (BYO_YOMI, "3x30 byo-yomi", [(50, None), (30, 3)]),
        (CANADIAN, "3/30 Canadian", [(50, None), (26, 2)]),
        (DELAY, "5 delay", [(55, None), (6, None)]),
    ],
)
def test_a_file_has_the_control_and_the_clocks_faces(tmp_path, game, clock, text, faces):
    written, read = exported(clock, game, tmp_path)
    assert read == faces
    if game == "go":
        root, *nodes = sgf.Sgf_game.from_string(written).get_main_sequence()
        assert (root.get("TM"), root.get("OT")) == (60, text)
        assert nodes[4].get("BL") == faces[1][0]
        assert (nodes[4].get("OB") if nodes[4].has_property("OB") else None) == faces[1][1]
    elif game == "chess":
        parsed = chess.pgn.read_game(io.StringIO(written))
        assert (parsed.headers["TimeControl"], parsed.headers["Overtime"]) == ("60", text)
        assert list(parsed.mainline())[4].clock() == faces[1][0]
    elif game == "checkers":
        assert f'[Overtime "{text}"]' in written
