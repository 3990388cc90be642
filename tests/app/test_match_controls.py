"""Stopping, lengthening and ending a match; clocks, pondering and books."""

import json
import os
import signal
import sys
from collections import Counter

import pytest

from plyhall_clients.players.bot_api import Turn
from plyhall_clients.players.engine_pool import local_player_factory
from plyhall_clients.players.specs import parse_player
from plyhall_games.catalog import load_game
from plyhall_games.core.game import state_after
from plyhall_games.core.text_files import BadFile
from plyhall_games.position_files import read_book
from tests.support.processes import read_until

# Its last score on each move is only a bound, and its exact score is 0.
ENGINE = """
import sys

LINE = "a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3 d7d6 e2e3 e7e6 f2f3 f7f6".split()
log = open(sys.argv[1], "a", buffering=1)
for line in sys.stdin:
    log.write(line)
    words = line.split()
    if words[0] == "uci":
        print("option name Ponder type check default false\\nuciok", flush=True)
    elif words[0] == "isready":
        print("readyok", flush=True)
    elif words[0] == "position":
        ply = len(words) - words.index("moves") - 1 if "moves" in words else 0
    elif words[0] in ("go", "ponderhit", "stop") and "ponder" not in words:
        assert sys.argv[1] != "crashing"
        bound = "-700 lowerbound" if ply % 2 else "700 upperbound"
        print(f"info depth 5 score cp 0\\ninfo depth 6 score cp {bound}")
        print("bestmove", LINE[ply], "ponder", LINE[(ply + 1) % 12], flush=True)
    elif words[0] == "quit":
        break
"""
WHOLE_GAMES = """[Result "1-0"]

1. e4 e5 2. Nf3 Nc6 3. Bb5 1-0

[Result "0-1"]

1. f3 e5 2. g4 Qh4# 0-1
"""


def engine(folder, name, options=""):
    (folder / "engine.py").write_text(ENGINE)
    return f"uci:{sys.executable} -S engine.py {name},name={name},dir={folder}{options}"


def records(path):
    return list(map(json.loads, path.read_text().splitlines()))


def test_a_match_is_stopped_reported_ended_and_lengthened(shell):
    (shell.folder / "b.sh").write_text(
        """while read turn; do
            [ -e open ] || cat gate > /dev/null
            echo "$turn" | sed 's/.*"legal_moves":.\\("[1-7]"\\).*/\\1/'
        done"""
    )
    os.mkfifo(shell.folder / "gate")
    command = ["match", "connect4", "cmd:sh b.sh", "random", "random", "--name", "m"]
    match = shell.start(*command, "--games", 2, "--concurrency", 1)
    with (shell.folder / "gate").open("w"):
        match.send_signal(signal.SIGINT)
        read_until(match.stderr, "games in progress will finish")
        (shell.folder / "open").touch()
    standings, said = match.communicate(timeout=60)
    assert (match.returncode, "--name m" in said) == (130, True)
    assert "1 of 6 games" in standings and "Forfeits" not in standings

    (report,) = shell.json("match", "--name", "m", "--report")
    assert (report["games"], report["planned"], report["finished"]) == (1, 6, False)
    (report,) = shell.json("match", "--name", "m", "--end")
    assert (report["games"], report["finished"]) == (1, True)
    assert shell.json(*command, "--games", 2) == [report]

    (report,) = shell.json(*command, "--games", 4, "--out", "g.jsonl")
    assert (report["games"], report["forfeits"], report["finished"]) == (12, 0, True)
    games = records(shell.folder / "g.jsonl")
    assert sorted(int(game["round"]) for game in games) == list(range(1, 13))
    openings = Counter(tuple(m["move"] for m in game["moves"] if "book" in m) for game in games)
    assert list(openings.values()) == [6, 6]
    assert set(Counter(tuple(game["players"]) for game in games).values()) == {2}
    assert "other settings: games" in shell.complaint(*command)


def test_only_its_owner_gets_the_games_of_a_match_with_bare_names(shell):
    players = "random,name=alice", "random,name=bob"
    flags = ["--games", 1, "--name", "m", "--as", "Mallory", "--out", "own.jsonl"]
    shell.run("match", "tictactoe", *players, *flags)
    shell.run("match", "--name", "mallory/m", "--report", "--as", "carol", "--out", "other.jsonl")
    (own,), (other,) = (records(shell.folder / name) for name in ("own.jsonl", "other.jsonl"))
    assert own["players"] == ["alice", "bob"]
    assert other["players"] == ["mallory/alice", "mallory/bob"]


def test_time_odds_periods_pondering_and_bounds(shell):
    players = engine(shell.folder, "a", ",tc=2/100+1,ponder=true"), engine(shell.folder, "b")
    flags = ["--games", 1, "--no-book", "--max-plies", 10, "--adjudicate", "--out", "g.jsonl"]
    (report,) = shell.json("match", "chess", *players, "--tc", "50+0.5", *flags)
    assert report["endings"] == {"move limit": 1}
    (game,) = records(shell.folder / "g.jsonl")
    controls = [(each["base"], each["increment"], each.get("moves")) for each in game["clocks"]]
    assert controls == [(100, 1, 2), (50, 0.5, None)]
    assert {(move["score"], move["depth"]) for move in game["moves"]} == {(0, 5)}
    assert [round(move["clock"], -2) for move in game["moves"][::2]] == [100, 200, 200, 300, 300]
    heard = (shell.folder / "a").read_text()
    assert "setoption name Ponder value true" in heard
    assert "btime 50000 winc 1000 binc 500 movestogo 2\n" in heard
    assert (heard.count("go ponder"), heard.count("ponderhit"), heard.count("stop")) == (5, 4, 1)
    assert "movestogo" not in (shell.folder / "b").read_text()


async def test_an_engine_that_pondered_on_another_move_is_stopped(tmp_path):
    def turn(*history):
        rules = load_game("chess")
        position = rules.position_text(state_after(rules, None, history))
        return Turn(game="chess", seat=0, position=position, legal_moves=(), history=history)

    spec = parse_player(engine(tmp_path, "a", ",ponder=true,depth=1"))
    player = local_player_factory(spec, ["chess"])()
    await player.begin_game()
    assert (await player.choose(turn())).move == "a2a3"
    assert (await player.choose(turn("a2a3", "b7b6"))).move == "b2b3"
    await player.close()
    # The reply that it then expects, b7b6 again, is illegal, so it is not asked to ponder on it.
    assert (tmp_path / "a").read_text().splitlines()[-6:] == [
        *("position startpos moves a2a3 a7a6", "go ponder depth 1", "stop"),
        *("position startpos moves a2a3 b7b6", "go depth 1", "quit"),
    ]


def test_an_engine_that_keeps_crashing_stops_the_match(shell):
    flags = ["--games", 100, "--no-book", "--concurrency", 1, "--json"]
    done = shell.run("match", "chess", engine(shell.folder, "crashing"), "random", *flags, status=2)
    assert "crashing crashed in 3 games in a row" in done.stderr.splitlines()[-1]
    assert 3 <= json.loads(done.stdout)["games"] <= 5


def test_a_book_of_whole_games_gives_their_openings(tmp_path):
    (book := tmp_path / "games.pgn").write_text(WHOLE_GAMES)
    with pytest.raises(BadFile, match="--book-plies N takes the opening"):
        read_book(book, "chess")
    assert [each.moves for each in read_book(book, "chess", 2)] == [
        ("e2e4", "e7e5"),
        ("f2f3", "e7e5"),
    ]
    assert [len(each.moves) for each in read_book(book, "chess", 4)] == [4]


def test_a_book_that_states_no_komi_suits_any(tmp_path):
    (book := tmp_path / "book.sgf").write_text("(;GM[1]SZ[9];B[cc];W[gg])")
    assert read_book(book, "go") == read_book(book, "go:komi=5.5") == [(None, ("C7", "G3"))]
    with pytest.raises(BadFile, match="not go:size=13"):
        read_book(book, "go:size=13")
    book.write_text("(;GM[1]SZ[9]KM[0];B[cc];W[gg])")
    with pytest.raises(BadFile, match="komi=0"):
        read_book(book, "go")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("match connect4 ai,tc=5 ai", "ai-2 needs a clock too"),
        ("match connect4 ai,tc=0/5 ai", "not a clock"),
        ("match connect4 ai,tc=5,movetime=1 ai", "either tc or movetime"),
        ("match connect4 ai ai --book-plies 4", "--book"),
        ("match --report", "--name"),
        ("match", "name a game"),
        ("play connect4 --vs ai,tc=5", "only in a match"),
        ("check cmd:sh", "--game"),
        ("check random --game connect4", "give a program"),
    ],
)
def test_mistakes(command, arguments, cause):
    assert cause in command.complaint(*arguments.split())
