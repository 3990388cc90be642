import csv
import sys

PYTHON_BOT = """
import plyhall

class Odd(plyhall.Bot):
    def move(self, turn):
        assert len(turn.observation.cards) == 2
        if turn.raise_range and not turn.observation.board:
            least, most = turn.raise_range
            return f"raise {min(least + 7, most)}"
        return "call"
"""
JSON_BOT = """
import json, sys
for line in sys.stdin:
    limits = json.loads(line)["raise_range"]
    print(f"raise {limits[0] + 1}" if limits and limits[0] == 200 else "call", flush=True)
"""


def test_bots_raise_within_their_range_and_the_hands_are_written_and_replayed(shell):
    (shell.folder / "odd.py").write_text(PYTHON_BOT)
    (shell.folder / "lines.py").write_text(JSON_BOT)
    players = "py:odd.py", f"cmd:{sys.executable} lines.py,name=lines"
    files = "--out", "hands.phhs", "--csv", "table.csv"
    report = shell.run("match", "holdem:hands=10", *players, "--games", 2, *files).stdout
    assert "bb/100" in report
    assert "Forfeits" not in report
    rows = list(csv.DictReader((shell.folder / "table.csv").read_text("utf-8-sig").splitlines()))
    assert float(rows[0]["bb_per_100"]) == -float(rows[1]["bb_per_100"])
    assert float(rows[0]["bb_per_100_error"]) >= 0
    hands = (shell.folder / "hands.phhs").read_text()
    assert "cbr 207" in hands
    assert "cbr 201" in hands
    boards = [line.partition("d db")[2][:7] for line in hands.splitlines() if "d db" in line]
    assert boards[:10] == boards[10:]
    assert len(shell.json("replay", "hands.phhs")) == 20
