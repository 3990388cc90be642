import csv
import json
import os
import signal
from collections import Counter

import psutil
import pytest

from plyhall.cli.match import run_match
from plyhall.cli.match.match_plan import MatchPlan
from plyhall_clients.players.specs import PlayerSpec
from tests.support.processes import read_until

GATED_BOT = """
import pathlib, random, time, plyhall

class Gated(plyhall.Bot):
    games = 0

    def __init__(self):
        Gated.games += 1

    def move(self, turn):
        if Gated.games == 5 and not pathlib.Path("open").exists():
            pathlib.Path("gate").write_text("waiting\\n")
            time.sleep(3600)
        return random.choice(turn.legal_moves)
"""
WAITING_BOT = """
import os, plyhall

class Waiting(plyhall.Bot):
    def move(self, turn):
        if os.path.exists(gate := f"gate{len(turn.history)}"):
            with open(gate) as file:
                os.remove(gate)
                file.read()
        return turn.legal_moves[0]
"""


def test_the_report_and_its_files(shell):
    players = ["ai:level=5", "random,name==1+1", "ai:level=1"]
    flags = ["--games", 4, "--name", "m", "--seed", 3, "--out", "g.pgn", "--csv", "s.csv"]
    (report,) = shell.json("match", "chess", *players, *flags)
    best = report["players"][0]
    assert (report["games"], report["forfeits"], best["wins"], best["score"]) == (12, 0, 8, 1)
    assert (best["elo"] > 0, best["elo_error"], best["elo_high"]) == (True, None, None)

    text = shell.run("match", "chess", *players, *flags).stdout
    assert "> +" in text
    assert "Points against" in text
    with (shell.folder / "s.csv").open(encoding="utf-8-sig") as file:
        assert "'=1+1" in [row["name"] for row in csv.DictReader(file)]
    pgn = (shell.folder / "g.pgn").read_text()
    assert pgn == shell.run("export", "--match", "m").stdout
    assert "[%eval " in pgn
    games = shell.json("replay", "g.pgn")
    assert (
        sum(
            game["result"] == ("1-0", "0-1")[game["players"].index(players[0])]
            for game in games
            if players[0] in game["players"]
        )
        == 8
    )
    assert shell.json("ratings") == []


def test_a_seed_repeats_a_match_and_each_opening_is_played_from_both_seats(shell):
    def games(name, seed):
        shell.run(
            "match",
            "connect4",
            "ai:level=2",
            "random",
            "--games",
            6,
            "--seed",
            seed,
            "--out",
            f"{name}.jsonl",
        )
        records = map(json.loads, (shell.folder / f"{name}.jsonl").read_text().splitlines())
        return sorted(
            (
                int(each["round"]),
                each["players"][0],
                [(ply["move"], "book" in ply) for ply in each["moves"]],
            )
            for each in records
        )

    first = games("a", 1)
    assert first == games("b", 1) != games("c", 2)
    openings = Counter(
        (player, tuple(move for move, book in moves if book)) for _, player, moves in first
    )
    assert len(openings) == 6
    assert len({opening for _, opening in openings}) == 3


@pytest.mark.parametrize("way", ["ctrl-c", "kill the runner", "kill both"])
def test_an_interrupted_match_resumes_with_no_game_lost_or_doubled(shell, way):
    (shell.folder / "gated.py").write_text(GATED_BOT)
    os.mkfifo(shell.folder / "gate")
    command = [
        "match",
        "connect4",
        "py:gated.py",
        "random",
        "--games",
        12,
        "--name",
        "m",
        "--concurrency",
        1,
        "--seed",
        1,
    ]
    match = shell.start(*command)
    (shell.folder / "gate").read_text()
    (shell.folder / "open").touch()
    if way == "kill both":
        psutil.Process(shell.record()["pid"]).kill()
    match.send_signal(signal.SIGINT if way == "ctrl-c" else signal.SIGKILL)
    if way == "ctrl-c":
        read_until(match.stderr, "Ctrl-C again")
        match.send_signal(signal.SIGINT)
    _, said = match.communicate(timeout=30)
    assert way != "ctrl-c" or "--name m" in said

    assert "other settings: clock" in shell.run(*command, "--tc", "9", status=2).stderr
    (report,) = shell.json(*command, "--out", "g.jsonl")
    assert (report["games"], report["forfeits"]) == (12, 0)
    records = list(map(json.loads, (shell.folder / "g.jsonl").read_text().splitlines()))
    assert sorted(int(record["round"]) for record in records) == list(range(1, 13))
    points = sum(record["scores"][record["players"].index("gated")] for record in records)
    assert points == report["players"][0]["points"]
    assert len(shell.json("games")) == 12

    (shell.folder / "gated.py").write_text(GATED_BOT + "# improved\n")
    assert "another build of gated" in shell.run(*command, status=2).stderr


def test_a_match_rides_out_a_killed_server_and_can_be_watched(shell):
    (shell.folder / "waiting.py").write_text(WAITING_BOT)
    os.mkfifo(first_move := shell.folder / "gate1")
    os.mkfifo(second_move := shell.folder / "gate3")
    flags = ["--games", 6, "--no-book", "--concurrency", 1, "--json"]
    match = shell.start("match", "connect4", "ai:depth=2", "py:waiting.py", *flags)
    with first_move.open("w"):
        watcher = shell.start("watch")
        read_until(watcher.stdout, "waiting")
    read_until(watcher.stdout, "plays")
    with second_move.open("w"):
        psutil.Process(shell.record()["pid"]).kill()
    report = json.loads(match.communicate(timeout=90)[0])
    assert (report["games"], report["forfeits"]) == (6, 0)
    assert len(shell.json("games")) == 6
    watcher.communicate(timeout=30)
    assert watcher.returncode == 0


def test_an_sprt_stops_when_it_is_settled(shell):
    (report,) = shell.json(
        "match", "connect4", "random", "ai:level=3", "--sprt", "0,100", "--games", 200, "--seed", 1
    )
    assert (report["verdict"], report["llr"] < -2.9, report["games"] < 60) == ("H0", True, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ai"], "2 to 256 players"),
        (["ai", "ai", "--tc", "1+0", "--movetime", "1"], "either --tc or --movetime"),
        (["ai", "ai", "--movetime", "nan"], "seconds above 0"),
        (["ai", "ai", "--sprt", "5"], "two Elo bounds"),
        (["ai", "ai", "--out", "a.pgn"], "holds only chess"),
        (["ai", "ai", "--out", "nowhere/a.jsonl"], "cannot write"),
        (["ai", "ai", "--book", "none.epd"], "cannot read it"),
        (["ai", "ai", "--name", "../x"], "cannot be a match's name"),
        (["ai", "ai", "--rounds", "3"], "--format swiss"),
        (["ai", "ai", "--games", "0"], "--games"),
    ],
)
def test_a_mistake_is_found_before_any_server_starts(shell, arguments, cause):
    assert cause in shell.complaint("match", "connect4", *arguments)
    assert not (shell.home / "server.json").exists()


@pytest.mark.parametrize(
    ("players", "expected"),
    [
        ([("random", {}), ("user", {})], 32),
        ([("ai", {}), ("random", {})], 6),
        ([("py", {}), ("user", {})], 8),
        ([("uci", {"Threads": "4"}), ("ai", {})], 2),
        ([("uci", {"Threads": "16"}), ("py", {})], 1),
    ],
)
def test_concurrency_counts_only_players_that_use_cores(monkeypatch, players, expected):
    monkeypatch.setattr(run_match, "available_cores", lambda: 8)
    specs = [PlayerSpec(kind, kind, engine_options=options) for kind, options in players]
    assert (
        run_match.fair_concurrency(MatchPlan("m", None, specs, 1, list), ai_workers=6) == expected
    )
