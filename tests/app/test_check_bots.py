"""`plyhall check BOT --game GAME`, and through it `cmd:` players and the sandbox."""

import json
import socket
import subprocess
import sys

import pytest

from plyhall.cli.main import run_command_line
from plyhall_clients.players import log_files
from plyhall_clients.players.answers import read_answer_line
from plyhall_clients.players.player import PlayerError
from plyhall_protocol.types import Evaluation
from tests.support import needs
from tests.support.paths import CHECKOUT

EXAMPLES = CHECKOUT / "clients/examples"
BOT = """
import plyhall

class Mine(plyhall.Bot):
    def move(self, turn):
        {}
        return turn.legal_moves[0]
"""


@pytest.fixture
def check(command, monkeypatch, capsys):
    """Gives the exit status, and all that was printed."""

    def run(bot, *flags, game="connect4"):
        words = ["plyhall", "check", bot, "--game", game, "--games", 2, *flags]
        monkeypatch.setattr(sys, "argv", list(map(str, words)))
        with pytest.raises(SystemExit) as ending:
            run_command_line()
        return ending.value.code, "".join(capsys.readouterr())

    return run


def clock_for(said):
    """Only a bot that is meant to run out of time gets little of it."""
    return "--movetime", 2 if said[0].startswith("no move") else 60


def submit(folder, name, source):
    (folder / "class" / name).mkdir(parents=True)
    (folder / "class" / name / "bot.py").write_text(source)
    return f"class/{name}"


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("def (", ["SyntaxError: invalid syntax (b.py, line 1)"]),
        ("\nimport nothing", ["No module named 'nothing' (b.py, line 2)"]),
        (BOT.format("return"), ["illegal move", "answered 'None'", "seat 0", "legal_moves"]),
        (BOT.format("assert not turn.seat"), ["seat 1 in game 2", "line 6, in move"]),
        (BOT.format("sum(range(10**12))"), ["no move within 2 s", 'b.py", line 6 in move']),
    ],
    ids=["syntax", "import", "no move", "second seat", "hangs in C"],
)
def test_a_python_bots_fault_is_named(command, check, source, said):
    status, output = check(command.write("b.py", source), *clock_for(said))
    assert status == 2
    assert [each for each in said if each not in output] == []
    assert "plyhall_clients" not in output


def test_a_bot_is_not_taken_for_a_game(command):
    assert "--game" in command.complaint("check", command.write("b.py", BOT.format("pass")))


def test_the_examples_in_c_and_javascript(check):
    source = EXAMPLES / "random_bot.c"
    subprocess.run([needs.program("cc"), "-Wall", "-Werror", "-o", "rb", source], check=True)
    for game in ("chess", "backgammon", "kuhn"):
        status, output = check("cmd:./rb", game=game)
        assert (status, output.startswith("rb made ")) == (0, True), output
    status, output = check(f"cmd:{needs.program('node')} {EXAMPLES}/connect4_bot.mjs")
    assert (status, output.startswith("connect4_bot made ")) == (0, True), output


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("echo 'no such library' >&2; exit 3", ["status 3 before", "! no such library"]),
        ("while read turn; do printf 4; done", ["no move within", "flush"]),
        ("while read turn; do echo thinking; done", ["'thinking'", "standard error"]),
        ("read turn; echo 4", ["status 0", "go on reading"]),
    ],
)
def test_a_programs_fault_is_named(command, check, script, said):
    status, output = check(f"cmd:sh {command.write('b.sh', script)}", *clock_for(said))
    assert status == 2
    assert [each for each in said if each not in output] == []


def test_a_program_is_sent_its_observation(command, check):
    command.write("b.sh", 'read turn; echo "$turn" > turn.json')
    check("cmd:sh b.sh", game="kuhn")
    turn = json.loads((command.folder / "turn.json").read_text())
    assert turn["observation"]["hand"]["cards"] == turn["history"]
    assert (turn["seat"], turn["position"], turn["history"][1]) == (0, None, "?")


def test_answers():
    for line in ("4", '"4"', '{"move": 4}', '{"move": "4", "mood": "fine", "score": null}'):
        assert read_answer_line(line) == ("4", None, False, (), False)
    rich = read_answer_line(json.dumps({"move": "a", "score": 1e99, "line": ["a"] * 99}))
    assert (rich.evaluation, rich.line) == (Evaluation(10**6), ("a",) * 12)
    assert read_answer_line('{"resign": true}').resigns
    for line in ("{", "{}", '{"move": []}', '{"move": "a", "score": "high"}', '{"a":' * 9999):
        with pytest.raises(PlayerError):
            read_answer_line(line)


def test_a_log_stops_growing(tmp_path, monkeypatch):
    monkeypatch.setattr(log_files, "MAX_PRINTED_BYTES", 100)
    for _ in range(50):
        log_files.append_printed(tmp_path / "log", b"thinking\n")
    text = (tmp_path / "log").read_text()
    assert (len(text) < 200, text.count("The log is full")) == (True, 1)
    names = ["a/b", "a_b", "a.b", "..", " ", "é" * 60]
    assert len({log_files.log_file(tmp_path, name).resolve().parent for name in names}) == 1
    assert len(set(map(log_files.file_name, names))) == len(names)


CONFINED = """
import os, socket, threading, plyhall
from helper import WORD

def fails(action, *arguments):
    try:
        action(*arguments)
    except (OSError, MemoryError, RuntimeError):
        return True

def start_threads():
    threading.stack_size(2**16)
    for _ in range(100):
        threading.Thread(target=threading.Event().wait, daemon=True).start()

assert open("data.txt").read() == WORD and "MY_SECRET" not in os.environ
assert fails(socket.create_connection, ("127.0.0.1", {port}))
assert fails(open, "../other/bot.py") and fails(open, "{folder}/marks.csv")
assert fails(open, "data.txt", "w") and not fails(open, "/tmp/scratch", "w")
assert fails(bytearray, 300 * 2**20) and fails(start_threads)
""" + BOT.format("pass")
SHARES_OUT_MEMORY = """
import os, time
for _ in range(2):
    os.fork()
kept = b"x" * (80 * 2**20)
time.sleep(50)
"""


def test_a_sandboxed_bot_has_its_own_files_and_little_else(command, check, monkeypatch):
    needs.program("bwrap")
    monkeypatch.setenv("MY_SECRET", "1")
    command.write("marks.csv", "")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        source = CONFINED.format(port=listener.getsockname()[1], folder=command.folder)
        own = submit(command.folder, "ann", source)
        command.write(f"{own}/helper.py", "WORD = 'mine'")
        command.write(f"{own}/data.txt", "mine")
        submit(command.folder, "other", SHARES_OUT_MEMORY)
        submit(command.folder, "stuck", BOT.format("while True: pass"))
        command.write(
            "class/flat.py",
            "import os; assert os.listdir(os.path.dirname(__file__)) == ['flat.py']"
            + BOT.format("pass"),
        )
        _, output = check("class", "--sandbox", "--sandbox-mb", 200, "--movetime", 3)
    assert "ann made " in output and "flat made " in output, output
    assert "other fails (crash): it used more than 200 MB" in output
    assert 'bot.py", line 6 in move' in output


@pytest.mark.parametrize("bwrap", [None, "echo 'bwrap: no permission' >&2; exit 1"])
def test_without_a_sandbox_nothing_is_run(command, monkeypatch, bwrap):
    monkeypatch.setenv("PATH", str(command.folder))
    if bwrap:
        (command.folder / command.write("bwrap", f"#!/bin/sh\n{bwrap}")).chmod(0o755)
    command.write("b.py", "open('ran', 'w')")
    for words in (
        ["check", "b.py", "--game", "connect4"],
        ["match", "connect4", "py:b.py", "random", "--forfeit-broken"],
    ):
        complaint = command.complaint(*words, "--sandbox")
        assert ("no permission" if bwrap else "no program bwrap") in complaint
    assert not (command.folder / "ran").exists()
