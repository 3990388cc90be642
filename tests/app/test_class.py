"""A lecturer's folder of submissions, some of them broken."""

import csv
import json

import pytest

from plyhall.cli.common.entrants import read_entrants
from plyhall_clients.errors import UserError

BOT = """
import plyhall

class Mine(plyhall.Bot):
    def move(self, turn):
        print("{0} thinks")
        return {1}
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_a_class_with_broken_entries(shell):
    files = {
        "ann/bot.py": BOT.format("ann", "turn.legal_moves[0]"),
        "Zoë Li/hw3/bot.py": BOT.format("zoe", "turn.legal_moves[-1]"),
        "crash/bot.py": BOT.format("crash", "{}['=a;=b']"),
        "syntax/bot.py": "def (",
        "wrong/essay.docx": "",
    }
    write(shell.folder / "class", files)
    command = ["match", "tictactoe", "class", "--name", "hw", "--no-book"]
    refusal = shell.run(*command, status=2).stderr.splitlines()
    assert refusal == [
        "cannot start syntax: SyntaxError: invalid syntax (bot.py, line 1)",
        "cannot start wrong: it has no bot.py; it holds essay.docx",
        "plyhall: 2 players cannot be started; --forfeit-broken plays on without them",
    ]

    done = shell.run(*command, "--forfeit-broken", "--csv", "s.csv", "--hand-back", "back")
    assert "wrong could not be run: it has no bot.py" in done.stdout
    with (shell.folder / "s.csv").open(encoding="utf-8-sig") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    table = {name: (row["rank"], row["points"], row["forfeits"]) for name, row in rows.items()}
    assert table == {
        "ann": ("1", "7.0", "0"),
        "Zoë Li": ("1", "7.0", "0"),
        "crash": ("3", "4.0", "4"),
        "syntax": ("4", "0.0", "8"),
        "wrong": ("4", "0.0", "8"),
    }
    assert rows["crash"]["forfeit_causes"] == "crash x4: KeyError('=a,=b')"
    assert rows["wrong"]["forfeit_causes"].startswith("broken x8: it has no bot.py")

    back = shell.folder / "back"
    assert set((back / "ann/log.txt").read_text().splitlines()) == {"ann thinks"}
    assert "SyntaxError" in (back / "syntax/log.txt").read_text()
    for name in ("ann", "Zoë Li"):
        games = shell.run("export", "--match", "hw", "--player", name.upper()).stdout
        assert games == (back / name / "games.jsonl").read_text()
        players = [json.loads(line)["players"] for line in games.splitlines()]
        assert [name in pair for pair in players] == [True] * 8


def test_submissions_are_found_as_students_hand_them_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ["a/bot.py", "a/helper.py", "b/Agent.PY", "c/x.py", "c/y.py", "d.py", "e/bot"]
    litter = ["__MACOSX/a/bot.py", ".git/bot.py", "b/__pycache__/x.py", "b/._Agent.py", "list.txt"]
    write(tmp_path / "class", dict.fromkeys(names + litter, ""))
    (tmp_path / "class/e/bot").chmod(0o755)
    found = read_entrants([], tmp_path / "class")
    assert found == read_entrants(["class"]) == read_entrants(["py:class/"])
    assert [(each.name, each.kind, bool(each.fault)) for each in found] == [
        *(("a", "py", False), ("b", "py", False), ("c", "py", True)),
        *(("d", "py", False), ("e", "cmd", False)),
    ]
    assert [each.name for each in read_entrants(["class/a"])] == ["a"]

    write(tmp_path, {"class/f/bot.py": "", "empty/notes.txt": ""})
    listed = read_entrants([f"py:class/{name}/bot.py" for name in "afg"])
    assert [(each.name, bool(each.fault)) for each in listed] == [
        ("a", False),
        ("f", False),
        ("g", True),
    ]
    with pytest.raises(UserError, match="1 to 256 submissions"):
        read_entrants(["empty"])
