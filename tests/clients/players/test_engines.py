import json
import os
import shlex
import sys
from pathlib import Path

import pytest
from chess.engine import EngineError

from plyhall_clients.errors import UserError
from plyhall_clients.players.engines.engine_process import EngineLog
from plyhall_clients.players.engines.uci_options import parse_option, setoption_commands
from plyhall_clients.players.specs import parse_player, with_distinct_names
from tests.support import needs
from tests.support.processes import wait_for_exit


def fake(fault="", options=""):
    command = shlex.join([sys.executable, str(Path(__file__).with_name("fake_engine.py"))])
    return f"uci:{command} {fault},name=fake{options}"


@pytest.mark.parametrize(
    ("fault", "limit", "reason"),
    [
        ("crash", ["--movetime", 30], "crash"),
        ("illegal", ["--tc", "60+1"], "illegal move"),
        ("hang", ["--movetime", 3], "time"),
        ("hang", ["--depth", 3, "--timeout", 3], "no answer"),
    ],
)
def test_a_fault_forfeits_one_game_and_the_engine_log_is_kept(shell, fault, limit, reason):
    flags = ["--games", 3, "--concurrency", 1, "--max-plies", 12, "--name", "m"]
    (report,) = shell.json("match", "chess", fake(fault), "random", *limit, *flags)
    assert (report["games"], report["forfeits"], report["endings"][reason]) == (3, 1, 1)
    assert report["players"][0]["losses"] == 1
    log = (shell.home / "logs/m/fake.log").read_text()
    assert "> position startpos moves" in log
    assert "< info string last words" in log
    assert (
        f"fake, {reason}"
        in shell.run("match", "chess", fake(fault), "random", *limit, *flags).stdout
    )


def test_options_folder_limits_and_castling_by_the_rook(shell):
    (shell.folder / "work").mkdir()
    (shell.folder / "book.epd").write_text("r3k3/p7/8/8/8/8/P7/4K2R w Kq -\n")
    engine = fake("abort-on-quit", ",dir=work,option.Skill Level=7,option.Ponder=false,depth=4")
    flags = [
        "--games",
        2,
        "--book",
        "book.epd",
        "--tc",
        "20+0.5",
        "--max-plies",
        2,
        "--out",
        "g.jsonl",
    ]
    assert shell.json("match", "chess", engine, "random", *flags)[0]["forfeits"] == 0
    heard = (shell.folder / "work/heard.txt").read_text()
    for line in (
        "setoption name Skill Level value 7",
        "ucinewgame\nisready",
        "winc 500 binc 500 depth 4",
    ):
        assert line in heard
    games = map(json.loads, (shell.folder / "g.jsonl").read_text().splitlines())
    first = next(game for game in games if game["players"][0] == "fake")["moves"][0]
    assert (first["move"], first["score"], first["depth"]) == ("e1g1", 25, 3)


def test_uci_options_are_checked_and_only_changes_are_sent():
    lines = [
        "option name Hash type spin default 16 min 1 max 64",
        "option name Own Book type check default false",
        "option name Style type combo default Solid var Solid var Very Risky",
        "option name Clear Hash type button",
        "option name Log File type string default",
    ]

    def commands(wanted):
        sent = setoption_commands(map(parse_option, lines), wanted)
        return [command.removeprefix("setoption name ") for command in sent]

    assert commands({"hash": "16", "Own Book": "false", "Style": "Solid"}) == []
    wanted = {"Own Book": "true", "Style": "Very Risky", "Clear Hash": "", "MultiPV": "2"}
    assert commands(wanted | {"Log File": "a b"}) == [
        "MultiPV value 2",
        "Own Book value true",
        "Style value Very Risky",
        "Clear Hash",
        "Log File value a b",
    ]
    for wrong, cause in [({"Hash": "65"}, "at most 64"), ({"Style": "x"}, "Solid, Very Risky")]:
        with pytest.raises(EngineError, match=cause):
            commands(wrong)


def test_an_engine_that_cannot_start_stops_the_match_before_game_one(shell):
    assert "does not support option Nope" in shell.complaint(
        "match", "chess", fake(options=",option.Nope=1"), "random"
    )
    assert "cannot start" in shell.complaint(
        "match", "chess", f"uci:{sys.executable} -c pass", "random"
    )
    assert "cannot play connect4" in shell.complaint("match", "connect4", fake(), "random")
    assert shell.json("games") == []


@pytest.mark.parametrize(("kind", "game"), [("uci", "chess"), ("gtp", "go")])
def test_an_engine_that_dies_as_it_starts_shows_its_output_and_its_signal(shell, kind, game):
    (shell.folder / "e.sh").write_text("echo 'no such network' >&2; kill -TERM $$")
    *output, line = shell.run(
        "match", game, f"{kind}:sh e.sh", "random", status=2
    ).stderr.splitlines()
    assert "! no such network" in output
    assert "cannot start sh: its process ended with signal 15, Terminated" in line


def test_stockfish_against_our_uci_engine_with_adjudication(shell):
    stockfish, ours = (
        needs.program("stockfish"),
        f"uci:{sys.executable} -m plyhall uci,depth=1",  # A weak level would vary its games.
    )
    (report,) = shell.json(
        "match",
        "chess",
        f"uci:{stockfish}",
        ours,
        "--depth",
        7,
        "--games",
        2,
        "--adjudicate",
        "--seed",
        1,
    )
    assert (report["players"][0]["wins"], report["forfeits"]) == (2, 0)
    assert "adjudication" in report["endings"]


def test_a_person_can_play_an_engine_and_come_back_to_it(shell):
    output = shell.run("play", "chess", "--vs", fake(), input="e4\n").stdout
    assert "fake (Black) plays a5." in output
    table = output.split()[-1]
    assert "--vs PLAYER" in shell.complaint("join", table)
    assert "fake (Black) plays a4." in shell.run("join", table, "--vs", fake(), input="d4\n").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can tie a child to its parent")
def test_a_hung_engine_does_not_outlive_a_killed_runner(shell):
    os.mkfifo(shell.folder / "hanging")
    runner = shell.start("match", "chess", fake("hang"), "random", "--movetime", 60, "--games", 1)
    engine = int((shell.folder / "hanging").read_text())
    runner.kill()
    wait_for_exit(engine)


def test_a_python_file_needs_no_prefix(tmp_path):
    (tmp_path / "Mine.py").touch()
    bare, prefixed = (parse_player(f"{kind}Mine.py,name=x", tmp_path) for kind in ("", "py:"))
    assert (bare, bare.kind) == (prefixed, "py")


def test_specs():
    spec = parse_player(
        f"UCI:{sys.executable} -c 'a,b', option.Book File=x,y ,Depth=6,option.Threads=2"
    )
    assert (spec.command[1:], spec.depth, spec.cores) == (("-c", "a,b"), 6, 2)
    assert spec.engine_options["Book File"] == "x,y"
    texts = ["ai", "ai", "ai:level=3", "ai,level=3,name=ours", "random,name=bob", "user:Bob"]
    names = [spec.name for spec in with_distinct_names(list(map(parse_player, texts)))]
    assert names == ["ai", "ai-2", "ai:level=3", "ours", "bob-2", "Bob"]
    twins = with_distinct_names(list(map(parse_player, ["ai", "ai,name=AI-2", "ai", "user:ai-3"])))
    assert [spec.name for spec in twins] == ["ai", "AI-2", "ai-4", "ai-3"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("stockfish", "write ai, "),
        ("ai:level=9", "from 1 to 8"),
        ("ai:3", "no option '3'"),
        ("ai,name=\x1b[0m", "printable"),
        ("random,depth=2", "it has name"),
        ("uci:", "name the engine"),
        ("uci:no-such-engine", "no program"),
        ("uci:'open", "quotation"),
        ("uci:" + "x" * 5000, "no program"),
        ("py:missing.py", "no Python file"),
        ("user:a b", "user's name"),
    ],
)
def test_bad_specs(text, cause):
    with pytest.raises(UserError, match=cause):
        parse_player(text)


def test_an_endless_line_is_cut_and_the_next_is_heard():
    log = EngineLog()
    for _ in range(100):
        assert log.receive(1, b"x" * 65_536) == []
    assert log.receive(1, b"\r\nbestmove e2e4\r\n") == ["x" * 4096, "bestmove e2e4"]
