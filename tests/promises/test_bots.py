"""Bots that were made for an earlier release."""

import json
import sys
from pathlib import Path

FIRST_RELEASE_BOT = Path(__file__).with_name("first_release_bot.py")
TURN_KEYS = """
    game seat legal_moves raise_range position history start time_left clocks increment increments
    per_move moves_to_go main_time delay period periods period_moves observation
"""
RECORDING_BOT = """
import json, pathlib, sys
for line in sys.stdin:
    pathlib.Path("turn.json").write_text(line)
    move = json.loads(line)["legal_moves"][0]
    print(json.dumps({"move": move, "score": 1, "depth": 1, "line": [move]}), flush=True)
"""


def test_a_python_bot_of_the_first_release_plays_on_a_server(shell, command):
    shell.serve()
    limits = "--games", 2, "--movetime", 600, "--max-plies", 24, "--no-book"
    for game in ("chess", "go", "backgammon", "kuhn"):
        (report,) = command.json("match", game, f"py:{FIRST_RELEASE_BOT}", "random", *limits)
        assert (game, report["games"], report["forfeits"]) == (game, 2, 0)


def test_a_command_is_sent_every_key_of_a_turn(command):
    bot = f"cmd:{sys.executable} {command.write('bot.py', RECORDING_BOT)}"
    command.run("check", bot, "--game", "tictactoe", "--games", 1)
    assert set(TURN_KEYS.split()) <= set(json.loads(Path("turn.json").read_text()))
