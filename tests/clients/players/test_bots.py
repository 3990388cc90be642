import asyncio
import contextlib
import itertools
import os
import random
import runpy
import shutil
import subprocess
import sys
import threading
from types import SimpleNamespace

import psutil
import pytest

import plyhall
from plyhall_clients.bots import driver
from plyhall_clients.players.in_process import RandomPlayer, ThreadPlayer
from tests.support import needs
from tests.support.bots import online
from tests.support.paths import CHECKOUT
from tests.support.processes import read_until
from tests.support.servers import ME, token_of, user

EXAMPLES = CHECKOUT / "clients/examples"
BOT = """
import os, pathlib, time
import plyhall
from helper import pick

class Mine(plyhall.Bot):
    def move(self, turn):
        print("thinking about", turn.position)
        if not pathlib.Path("failed").exists():
            pathlib.Path("failed").write_text(str(os.getpid()))
            {fault}
        return pick(turn)
"""


def write_bot(shell, fault):
    (folder := shell.folder / "my bots").mkdir(exist_ok=True)
    (folder / "helper.py").write_text("def pick(turn): return turn.legal_moves[0]")
    (folder / "mine.py").write_text(BOT.format(fault=fault))
    return "py:my bots/mine.py"


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("1 / 0", "crash"),
        ("os._exit(7)", "crash"),
        ("input()", "crash"),
        ("return None", "illegal move"),
        ("return chr(0xDCFF)", "illegal move"),
        ("while True: pass", "time"),
    ],
)
def test_a_python_bots_fault_forfeits_that_game_alone(shell, fault, reason):
    seconds = 3 if reason == "time" else 60
    flags = ["--games", 4, "--movetime", seconds, "--concurrency", 1, "--name", "m"]
    done = shell.run("match", "connect4", write_bot(shell, fault), "random", *flags)
    assert "Forfeits: 1\n" in done.stdout
    assert f"mine, {reason}" in done.stdout
    assert not psutil.pid_exists(int((shell.folder / "failed").read_text()))
    assert "thinking about" in (shell.home / "logs/m/mine.log").read_text()
    if reason == "time":
        assert 'mine.py", line 11 in move' in (shell.home / "logs/m/mine.log").read_text()
    if fault == "1 / 0":
        traceback = done.stderr.partition("Traceback")[2]
        assert "ZeroDivisionError" in traceback
        assert traceback.count("File ") == traceback.count("mine.py") == 1


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("import plyhall", "no subclass of plyhall.Bot"),
        ("import plyhall\nclass A(plyhall.Bot):\n move = id\nclass B(A): pass", "name one"),
        ("def (", "SyntaxError"),
    ],
)
def test_a_file_that_is_no_bot_is_refused_before_game_one(shell, source, complaint):
    (shell.folder / "b.py").write_text(source)
    assert (
        complaint
        in shell.run("match", "connect4", "py:b.py", "random", status=2).stderr.splitlines()[-1]
    )


def test_the_python_examples(shell):
    players = [f"py:{EXAMPLES / name}.py" for name in ("playout_bot", "random_bot")]
    (report,) = shell.json(
        "match", "connect4", *players, "--games", 4, "--movetime", 0.1, "--margin", 60
    )
    assert (report["games"], report["forfeits"]) == (4, 0)

    with subprocess.Popen(
        [sys.executable, EXAMPLES / "greedy_chess_bot.py"], stderr=subprocess.PIPE, text=True
    ) as bot:
        try:
            read_until(bot.stderr, "greedy is online")
            (report,) = shell.json(
                "match", "chess", "user:greedy", "random", "--games", 2, "--max-plies", 30
            )
            assert (report["games"], report["forfeits"]) == (2, 0)
        finally:
            bot.kill()


@pytest.mark.parametrize("moves", ["121212", "12121"], ids=["wins", "blocks"])
def test_the_playout_example_finds_the_only_good_move(monkeypatch, moves):
    bot_class = runpy.run_path(EXAMPLES / "playout_bot.py")["PlayoutBot"]
    names, ticks = bot_class.move.__globals__, itertools.count(step=1 / 1400)
    # Its second of thought is then 200 playouts for each move, on any machine.
    monkeypatch.setitem(names, "time", SimpleNamespace(monotonic=ticks.__next__))
    monkeypatch.setitem(names, "random", random.Random(1))
    fields = {"game": "connect4", "position": moves, "legal_moves": tuple("1234567")}
    turn = plyhall.Turn(**fields, seat=len(moves) % 2, history=tuple(moves))
    assert bot_class().move(turn) == "1"


def test_the_javascript_example(shell):
    node, npm = needs.program("node"), needs.program("npm")
    folder = shutil.copytree(EXAMPLES / "javascript", shell.folder / "js")
    install = [npm, "install", "--no-audit", "--no-fund", "--fetch-retries=1", "--prefer-offline"]
    if subprocess.run(install, cwd=folder, capture_output=True).returncode:
        needs.missing("npm cannot install the example's packages")
    _, url = shell.serve()
    with subprocess.Popen(
        [node, "bot.mjs", url, "js"], cwd=folder, stdout=subprocess.PIPE, text=True
    ) as bot:
        try:
            read_until(bot.stdout, "online")
            (report,) = shell.json("match", "connect4", "user:js", "random", "--games", 6)
            assert (report["games"], report["forfeits"]) == (6, 0)
        finally:
            bot.kill()


@pytest.mark.parametrize(
    "player", ["random", "ai:level=2", f"py:{EXAMPLES}/random_bot.py:RandomBot"]
)
def test_the_bot_command_keeps_any_player_online_through_a_restart(shell, player):
    server, url = shell.serve()
    bot = shell.start(
        "bot", "tictactoe", "--player", player, "--as", "robo", "--server", url, home="elsewhere"
    )
    read_until(bot.stderr, "robo is online")
    server.kill()
    server.wait()
    shell.serve(port=url.rpartition(":")[2])
    (report,) = shell.json(
        "match", "tictactoe", "user:robo", "random", "--games", 2, "--tc", "20+1"
    )
    assert (report["games"], report["forfeits"]) == (2, 0)
    assert (
        "robo declined (it plays only tictactoe)"
        in shell.run("play", "chess", "--vs", "user:robo", input="e4\n").stdout
    )
    bot.terminate()
    assert bot.wait(30) == 0


async def test_a_slow_bot_stalls_neither_heartbeats_nor_another_table(server):
    release, turns = threading.Event(), []

    class Sleepy(plyhall.Bot):
        async def move(self, turn):
            turns.append(turn)
            if turn.history == ("1",):
                release.wait()
            if turn.history == ("7",):
                raise RuntimeError("my own bug")
            return turn.legal_moves[0]

    async with online(
        server, "sleepy", lambda: ThreadPlayer(Sleepy), capacity=3, heartbeat=0.1
    ) as said:
        alice, tables = await server.client("alice"), {}
        for move in "147":
            terms = {"seats": [ME, user("sleepy")], "clock": {"base": 60, "increment": 1}}
            tables[move] = (await alice.do("create", game="connect4", **terms))["table"]
            await alice.until("update", table=tables[move], status="playing")
            await alice.move(tables[move], 1, move)
        await alice.until("update", table=tables["4"], turn=3)
        crashed = await alice.result(tables["7"])
        assert (crashed["reason"], crashed["detail"]) == ("crash", "RuntimeError('my own bug')")
        release.set()
        await alice.until("update", table=tables["1"], turn=3)
    assert 'raise RuntimeError("my own bug")' in "".join(said)
    first = next(turn for turn in turns if turn.history == ("1",))
    assert (first.seat, first.position, first.time_left, first.increment) == (1, "1", 60, 1)
    assert first.rules.actions(first.state) == list(first.legal_moves)


@pytest.mark.parametrize(
    ("clock", "rated", "status"),
    [
        ({"base": 0.001, "increment": 5}, True, "over"),
        ({"per_move": 0.5}, True, "over"),
        ({"per_move": 0.5}, False, "playing"),
        ({"base": 10}, True, "playing"),
    ],
)
async def test_a_bot_stakes_its_rating_only_where_it_has_time_to_move(server, clock, rated, status):
    alice = await server.client("alice")
    async with online(server, "robo", RandomPlayer):
        terms = {"seats": [ME, user("robo")], "clock": clock, "rated": rated}
        await alice.do("create", game="connect4", **terms)
        settled = await alice.until("update", where=lambda update: update["status"] != "waiting")
    assert settled["status"] == status


async def test_a_takeback_interrupts_a_bot_which_then_plays_on(server):
    thinking, release = threading.Event(), threading.Event()

    class Stuck(plyhall.Bot):
        def move(self, turn):
            if turn.history == ("1",):
                thinking.set()
                release.wait()
            return turn.history[-1]

    alice = await server.client("alice")
    async with online(server, "robo", lambda: ThreadPlayer(Stuck)):
        table = (await alice.do("create", game="connect4", seats=[ME, user("robo")]))["table"]
        await alice.until("update", status="playing")
        await alice.move(table, 1, "1")
        await asyncio.to_thread(thinking.wait)
        await alice.do("offer", table=table, kind="takeback")
        await alice.until("update", turn=3)
        await alice.move(table, 3, "2")
        assert (await alice.until("update", turn=5))["position"] == "22"
    release.set()


async def test_a_bot_that_hangs_where_no_clock_runs_forfeits(server, monkeypatch):
    class Hanging(RandomPlayer):
        async def choose(self, turn):
            await asyncio.Event().wait()

    monkeypatch.setattr(driver, "MOVE_TIMEOUT_SECONDS", 0.01)
    alice = await server.client("alice")
    async with online(server, "robo", Hanging):
        table = (await alice.do("create", game="connect4", seats=[user("robo"), ME]))["table"]
        result = await alice.result(table)
    assert (result["reason"], result["by"]) == ("no answer", [0])


async def test_a_restarted_bot_goes_back_to_its_games(server):
    alice = await server.client("alice")
    async with online(server, "robo", RandomPlayer):
        table = (await alice.do("create", game="connect4", seats=[ME, user("robo")]))["table"]
        await alice.until("update", status="playing")
    await alice.move(table, 1, "4")
    async with online(server, "robo", RandomPlayer):
        await alice.until("update", turn=3)


async def test_a_class_of_sixty_with_three_absent(server, shell):
    await server.operator("teacher")
    names = [f"pupil{number}" for number in range(60)]
    (shell.folder / "class.txt").write_text(
        "\r\n".join(f"user:{name}" for name in names), "utf-8-sig"
    )
    async with contextlib.AsyncExitStack() as bots:
        for name in names[3:]:
            await bots.enter_async_context(online(server, name, RandomPlayer, ["tictactoe"]))
        flags = [
            "--players",
            "class.txt",
            "--games",
            1,
            *("--no-book", "--max-plies", 2),
            "--wait",
            0.5,
            "--rated",
            "--as",
            "teacher",
            "--token",
            token_of("teacher"),
            "--server",
            server.url,
        ]
        (report,) = await asyncio.to_thread(shell.json, "match", "tictactoe", *flags)
    assert (report["games"], report["forfeits"]) == (60 * 59 // 2, 3 * 57 + 3)
    assert report["endings"]["absence"] == report["forfeits"]
    assert [(each["losses"], each["score"]) for each in report["players"][:3]] == [(59, 0)] * 3
    assert {each["wins"] + each["draws"] + each["losses"] for each in report["players"]} == {59}
    ratings = (await (await server.client()).do("get_ratings", page_size=100))["ratings"]
    assert [each["games"] for each in ratings] == [56] * 57


async def test_a_late_bots_games_are_postponed_not_forfeited(server, shell):
    flags = ["--games", 2, "--server", server.url, "--json"]
    match = shell.start("match", "connect4", "user:late", "random", "random", *flags)
    await asyncio.to_thread(read_until, match.stderr, "waiting for late")
    async with online(server, "late", RandomPlayer):
        output, _ = await asyncio.to_thread(match.communicate)
    assert '"games": 6, "forfeits": 0' in output


async def test_a_bot_that_is_busy_with_a_person_and_another_match_forfeits_nothing(server, shell):
    async with online(server, "one", RandomPlayer), online(server, "two", RandomPlayer):
        alice = await server.client("alice")
        await alice.do("create", game="connect4", seats=[ME, user("one")])
        await alice.until("update", status="playing")
        command = ["match", "connect4", "user:one", "user:two", "--wait", 0, "--server", server.url]
        runs = (asyncio.to_thread(shell.json, *command, "--as", name) for name in ("ann", "bea"))
        for (report,) in await asyncio.gather(*runs):
            assert (report["games"], report["forfeits"]) == (10, 0)


async def test_a_bot_leaves_a_persons_saved_game_alone(server):
    alice = await server.client("alice")
    table = (await alice.do("create", game="connect4", seats=[ME, {"kind": "random"}]))["table"]
    async with online(server, "alice", RandomPlayer):
        assert (await alice.move(table, 1, "4"))["position"] == "4"


async def test_only_the_operator_runs_rated_or_very_slow_matches(stopped_server, shell):
    server = await stopped_server.start(workers=1)
    command = ["match", "connect4", "ai", "random", "--server", server.url]
    assert "operator" in await asyncio.to_thread(shell.complaint, *command, "--rated")
    assert "allows 60 s" in await asyncio.to_thread(shell.complaint, *command, "--movetime", 999)


def test_importing_plyhall_loads_no_server_database_or_search():
    code = "import sys, plyhall; print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", code], text=True, env=os.environ
    ).split()
    heavy = {
        "plyhall_server",
        "plyhall_ai",
        "sqlalchemy",
        "websockets",
        "textual",
        "chess",
        "typer",
    }
    assert heavy.isdisjoint(loaded)
