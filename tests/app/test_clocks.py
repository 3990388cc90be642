"""Byo-yomi, Canadian overtime and delay, from the command line to each kind of player."""

import json
import shlex
import sys

import pytest

from tests.support.paths import CHECKOUT

ENGINE = shlex.join([sys.executable, str(CHECKOUT / "tests/clients/players/fake_engine.py")])
PYTHON_BOT = """
import dataclasses, json, plyhall

class Noting(plyhall.Bot):
    def move(self, turn):
        json.dumps(dataclasses.asdict(turn))
        with open("python.txt", "a") as notes:
            print(turn.main_time, turn.period, turn.period_moves, turn.periods, file=notes)
        return turn.legal_moves[0]
"""
COMMAND_BOT = """
import json, sys
for line in sys.stdin:
    with open("lines.jsonl", "a") as notes:
        notes.write(line)
    print(json.loads(line)["legal_moves"][0], flush=True)
"""


@pytest.mark.parametrize("is_local", [True, False])
def test_bots_count_down_the_moves_of_a_canadian_period(shell, is_local):
    (shell.folder / "noting.py").write_text(PYTHON_BOT)
    (shell.folder / "lines.py").write_text(COMMAND_BOT)
    other = f"cmd:{shlex.quote(sys.executable)} lines.py" if is_local else "random"
    flags = ["--games", 1, "--tc", "0+3/100", "--max-plies", 16, "--out", "games.jsonl"]
    assert shell.json("match", "go", "py:noting.py", other, *flags)[0]["forfeits"] == 0
    notes = (shell.folder / "python.txt").read_text().splitlines()
    assert notes[:5] == [f"0 100.0 {moves} 0" for moves in (3, 2, 1, 3, 2)]
    game = json.loads((shell.folder / "games.jsonl").read_text().splitlines()[0])
    assert [move["overtime"] for move in game["moves"] if not move.get("book")][:8:2] == [
        2,
        1,
        3,
        2,
    ]
    if is_local:
        turns = list(map(json.loads, (shell.folder / "lines.jsonl").read_text().splitlines()))
        assert [turn["period_moves"] for turn in turns[:5]] == [3, 2, 1, 3, 2]
        assert [turns[3][key] for key in ("time_left", "main_time", "delay")] == [100, 0, 0]


@pytest.mark.parametrize(
    ("clock", "told"),
    [
        ("6000+3x10", "wtime 6000 btime 6000"),
        ("0+3x100", "movetime 90"),
        ("0+5/500", "movetime 90"),
        ("600d20", "wtime 620 btime 620 winc 20 binc 20"),
    ],
)
def test_a_uci_engine_is_told_the_nearest_thing_that_uci_has(shell, clock, told):
    (shell.folder / "other").mkdir()
    players = [f"uci:{ENGINE},name=one", f"uci:{ENGINE},name=two,dir=other"]
    shell.json("match", "chess", *players, "--games", 1, "--tc", clock, "--max-plies", 2)
    heard = (shell.folder / "heard.txt").read_text().splitlines()
    words = next(line for line in heard if line.startswith("go")).split()[1:]
    expected = told.split()
    assert words[::2] == expected[::2]
    seconds = [int(milliseconds) / 1000 for milliseconds in words[1::2]]
    assert seconds == pytest.approx(list(map(int, expected[1::2])), rel=0.02)


def test_the_plain_client_shows_the_overtime(shell):
    def clocks(clock):
        output = shell.run("play", "chess", "--vs", "random", "--clock", clock, input="board\n")
        return [line for line in output.stdout.splitlines() if line.startswith("Clocks")][-1]

    assert clocks("10+5x30") == "Clocks: White 10:00 (+5x30), Black 10:00 (+5x30)."
    assert clocks("0+25/5m") == "Clocks: White 5:00 (25 moves), Black 5:00 (25 moves)."
    assert clocks("5d3") == "Clocks: White 5:00 (delay 3), Black 5:00 (delay 3)."
