import shlex
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from msgspec.structs import astuple

from plyhall_clients.errors import UserError
from plyhall_clients.players.bot_api import Turn
from plyhall_clients.players.engine_pool import local_player_factory
from plyhall_clients.players.player import PlayerError
from plyhall_clients.players.specs import parse_player
from plyhall_games.catalog import load_game
from plyhall_games.core.game import state_after
from plyhall_games.record_formats import read_games
from plyhall_protocol.time_controls import starting_time
from plyhall_protocol.types import Clock
from tests.support import needs
from tests.support.go_positions import FINISHED
from tests.support.processes import COMMAND


def fake(script=""):
    command = shlex.join([sys.executable, str(Path(__file__).with_name("fake_go_engine.py"))])
    return f"gtp:{command} {script},name=fake"


def turn(moves="", game="go", start=None, **clock):
    rules = load_game(game)
    history = tuple(rules.split_moves(moves))
    state = state_after(rules, start, history)
    legal = tuple(rules.actions(state))
    seat = rules.player(state)
    return Turn(
        game=game,
        seat=seat,
        position=None,
        legal_moves=legal,
        history=history,
        start=start,
        **clock,
    )


@pytest.fixture
async def engine(tmp_path):
    players = []

    async def start(spec):
        players.append(
            local_player_factory(parse_player(f"{spec},dir={tmp_path}"), ["go"], time_share=1)()
        )
        await players[-1].begin_game()
        return players[-1]

    yield start
    for player in players:
        await player.close()


def heard(folder):
    return (folder / "heard.txt").read_text().splitlines()


async def test_an_engine_is_told_only_what_is_new_and_starts_afresh_after_a_takeback(
    engine, tmp_path
):
    player, game = await engine(fake("E5 F6")), "go:handicap=2,komi=0.5,size=13"
    for moves in ("", "E5 C3", "E5 C9"):
        await player.choose(turn(moves, game))
    start = ["boardsize 13", "clear_board", "komi 0.5", "play b D4", "play b K10"]
    assert heard(tmp_path) == [
        *("list_commands", *start, "genmove w", "play b c3", "genmove w"),
        *(*start, "play w e5", "play b c9", "genmove w"),
    ]


@pytest.mark.parametrize(
    ("clock", "told"),
    [
        ({"clocks": (61.9, 5)}, ["time_settings 61 0 0", "time_left b 61 0"]),
        ({"clocks": (3, 3), "per_move": 3}, ["time_settings 0 3 1", "time_left b 3 1"]),
        ({"clocks": (0.2, 0.2), "per_move": 0.2}, ["time_settings 0 1 1", "time_left b 1 1"]),
    ],
)
async def test_a_clock_is_told_in_whole_seconds(engine, tmp_path, clock, told):
    await (await engine(fake())).choose(turn(**clock))
    assert heard(tmp_path)[-3:-1] == told


@pytest.mark.parametrize(
    ("control", "is_extended", "settings", "later", "told"),
    [
        (Clock(60, periods=3, period=30), True, "kgs-time_settings byoyomi 60 30 3", 60, "30 2"),
        (Clock(60, periods=3, period=30), False, "time_settings 60 30 1", 60, "30 1"),
        (Clock(60, period_moves=25, period=90), True, "time_settings 60 90 25", 41.5, "41 7"),
        (Clock(60, delay=5), True, "time_settings 60 5 1", 5.2, "5 1"),
    ],
)
async def test_overtime_is_told_in_the_words_that_the_engine_knows(
    engine, tmp_path, control, is_extended, settings, later, told
):
    if is_extended:
        (tmp_path / "knows-byo-yomi").touch()
    player, fields = await engine(fake("E5")), astuple(control)
    await player.choose(turn(clocks=(starting_time(control),) * 2, _clock_fields=fields))
    assert heard(tmp_path)[-3:-1] == [settings, "time_left b 60 0"]
    moves = 7 if control.period_moves else 0
    await player.choose(turn("E5 C3", clocks=(later, 1), _clock_fields=fields, _period_moves=moves))
    assert heard(tmp_path)[-2] == f"time_left b {told}"


@pytest.mark.parametrize(
    ("moves", "answer"),
    [
        ("pass pass", "accept"),
        ("pass pass accept", "alive H3"),
        ("pass pass accept alive H3", "alive A7"),
        ("pass pass accept alive H3 alive A7", "accept"),
        ("pass pass accept alive H3 alive A7 accept dead A7 dead H3 accept", "resume"),
    ],
)
async def test_an_engine_that_would_lose_marks_once_and_then_resumes(engine, moves, answer):
    assert (await (await engine(fake())).choose(turn(moves, start=FINISHED))).move == answer


async def test_an_engine_resumes_if_the_server_lists_no_marks(engine):
    barred = replace(turn("pass pass accept", start=FINISHED), legal_moves=("accept", "resume"))
    assert (await (await engine(fake())).choose(barred)).move == "resume"


async def test_an_engine_is_told_the_rules_and_places_its_handicap(engine, tmp_path):
    player, game = await engine(fake("E5")), "go:rules=japanese,handicap=3,placement=free"
    placed = [(await player.choose(turn(moves, game))).move for moves in ("", "C3", "C3 G7")]
    assert placed == ["C3", "G7", "e5"]
    await player.choose(turn("C3 G7 E5 A1 pass pass dead A1 accept resume", game))
    start = ["boardsize 9", "clear_board", "komi 0.5"]
    assert heard(tmp_path)[1:] == [
        *("kgs-rules japanese", *start, "place_free_handicap 3"),
        *(*start, "play b c3", "play b g7", "genmove b"),
        *("play w a1", "play b pass", "play w pass", "genmove b"),
    ]


async def test_after_a_dispute_it_is_asked_to_capture(engine, tmp_path):
    await (await engine(fake())).choose(turn("pass pass resume"))
    assert heard(tmp_path)[-3:] == ["play b pass", "play w pass", "kgs-genmove_cleanup w"]


@pytest.mark.parametrize(("fault", "cause"), [("crash", "status 3"), ("refuse", "not today")])
async def test_a_failure_is_told_and_the_engine_can_start_again(engine, fault, cause):
    player = await engine(fake(f"E5 {fault}"))
    await player.choose(turn())
    with pytest.raises(PlayerError, match=cause):
        await player.choose(turn("E5 C3"))
    assert "> play w c3" in player.log_lines()
    await player.close()
    await player.begin_game()
    assert (await player.choose(turn())).move == "e5"


def test_it_plays_only_go():
    with pytest.raises(UserError, match="GTP engine, which cannot play chess"):
        local_player_factory(parse_player(fake()), ["go:size=19", "chess"])


def test_in_a_match_a_fault_forfeits_and_a_resignation_is_no_fault(shell):
    scripts = {"quitter": "resign resign", "cheat": "Z9", "sleeper": "hang"}
    players = [f"{fake(script)},name={name}" for name, script in scripts.items()]
    flags = [
        "--format",
        "gauntlet",
        "--games",
        1,
        "--timeout",
        3,
        "--concurrency",
        3,
        "--no-book",
        "--name",
        "m",
    ]
    (report,) = shell.json("match", "go", "random", *players, *flags)
    assert report["endings"] == {"resignation": 1, "illegal move": 1, "no answer": 1}
    assert report["forfeits"] == 2
    assert "< = Z9" in (shell.home / "logs/m/cheat.log").read_text()


def test_our_engine_plays_gnu_go_to_the_end_and_the_games_are_sgf(shell):
    ours = f"gtp:{shlex.join(COMMAND)} gtp --level 2,name=ours"
    rules = "--chinese-rules --positional-superko"
    theirs = f"gtp:{needs.program('gnugo')} --mode gtp {rules} --level 0"
    (report,) = shell.json("match", "go", ours, theirs, "--games", 1, "--no-book", "--out", "g.sgf")
    assert report["forfeits"] == 0
    assert set(report["endings"]) <= {"area", "resignation"}
    (played,) = read_games(shell.folder / "g.sgf")
    assert played.record.players == ["ours", "gnugo"]
    assert len(played.steps) > 20
