"""Games between two of the runner's own programs, whose moves it times and sends in batches."""

import json
import os

import psutil
import pytest
from msgspec.structs import replace

from plyhall_server.table.commands import MakeMove
from plyhall_server.table.decisions import decide
from plyhall_server.table.state import Table
from tests.support.processes import read_until
from tests.support.tables import TIMEOUTS, match_context, new_table, run

# Each fault comes a few quick moves into a game, while the earlier ones may be unsent.
FAULTY = """
import plyhall

class Faulty(plyhall.Bot):
    def move(self, turn):
        if len(turn.history) >= 4:
            with open("faults", "a") as faults:
                number = faults.tell()
                faults.write("x")
            if number == 0:
                return "8"
            if number == 1:
                return plyhall.Choice(resign=True)
            while number == 2:
                pass
            assert number > 3
        return turn.legal_moves[0]
"""
STEADY = """
import os, plyhall

class Steady(plyhall.Bot):
    def move(self, turn):
        if len(turn.history) == 9 and os.path.exists("gate"):
            open("gate").read()
        return turn.legal_moves[0]

    def on_game_end(self, end):
        print(end.reason, len(end.history))
"""


def test_a_batch_changes_nothing_until_it_is_applied_and_stops_at_the_end():
    setup = new_table("connect4", match=match_context(max_plies=3)).setup
    setup = replace(setup, seats=tuple(replace(seat, local=True) for seat in setup.seats))
    table, untouched = (Table.replay("t", new_table("connect4").game, [setup]) for _ in "ab")

    def batch(*seconds):
        first, *rest = (MakeMove(0, n, "4", thinking_time=s) for n, s in enumerate(seconds, 1))
        first.following = tuple(rest)
        return first

    assert decide(table, batch(1, 21), 0, TIMEOUTS)[-1].reason == "no answer"
    assert table == untouched
    *moves, ending = run(table, batch(1, 2, 3, 4))
    assert [(move.seat, move.charged) for move in moves] == [(0, 1), (1, 2), (0, 3)]
    assert (ending.reason, ending.position) == ("move limit", "444")
    assert run(table, batch(1, 2, 3, 4)) == []


def test_each_fault_forfeits_its_own_game_with_every_move_kept(shell):
    (shell.folder / "faulty.py").write_text(FAULTY)
    (shell.folder / "steady.py").write_text(STEADY)
    flags = ["--games", 5, "--no-book", "--concurrency", 1, "--movetime", 1, "--name", "m"]
    (report,) = shell.json("match", "connect4", "faulty.py", "steady.py", *flags)
    assert report["players"][0]["forfeits"] == report["forfeits"] == 3
    assert (shell.home / "logs/m/steady.log").read_text().splitlines() == [
        *("illegal move 4", "resignation 5", "time 4", "crash 5", "four in a row 19"),
    ]
    assert "in move" in (shell.home / "logs/m/faulty.log").read_text()


def test_no_move_is_lost_or_doubled_when_the_server_is_killed(shell):
    (shell.folder / "steady.py").write_text(STEADY)
    os.mkfifo(gate := shell.folder / "gate")
    flags = ["--games", 2, "--no-book", "--concurrency", 1, "--out", "g.jsonl"]
    match = shell.start("match", "connect4", "steady.py", "steady.py", *flags)
    with gate.open("w"):
        psutil.Process(shell.record()["pid"]).kill()
        gate.unlink()
    assert match.wait(100) == 0
    games = map(json.loads, (shell.folder / "g.jsonl").read_text().splitlines())
    played = ["".join(move["move"] for move in game["moves"]) for game in games]
    assert played == ["1111112222223333334"] * 2


def test_a_spectator_has_every_move_while_a_program_thinks(shell):
    (shell.folder / "steady.py").write_text(STEADY)
    os.mkfifo(gate := shell.folder / "gate")
    match = shell.start("match", "connect4", "steady.py", "steady.py", "--games", 1, "--no-book")
    with gate.open("w"):
        watcher = shell.start("watch")
        read_until(watcher.stdout, "1 1 1 1 1 1 2 2 2")
        gate.unlink()
    assert match.wait(100) == 0


@pytest.mark.parametrize(
    ("game", "opponent"), [("connect4", "user"), ("connect4", "random"), ("kuhn", "local")]
)
async def test_nobody_else_may_time_a_move(server, game, opponent):
    ann, bob = await server.client("ann"), await server.client("bob")
    entrants = [{"name": "own", "kind": "local"}, {"name": "bob", "kind": opponent}]
    settings = {"game": game, "entrants": entrants, "games": 1, "clock": {"base": 60}}
    await ann.do("start_match", name="m", settings=settings)
    table = (await ann.until("invitation"))["info"]["table"]
    for player in (ann, bob) if opponent == "user" else (ann,):
        turn = (await player.do("join", table=table))["turn"]
        for timing in ({"seconds": 0}, {"following": [{"move": "4", "seconds": 0}]}):
            await player.send("move", table=table, turn=turn, move="4", **timing)
            assert "only a match's runner" in (await player.until("error"))["message"]
