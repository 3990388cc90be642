import json
import sys

import pytest

from plyhall.cli.main import run_command_line
from plyhall_games.core.registry import FACTORIES
from plyhall_games.plugins.discovery import CONTENT_HASHES, LOADERS


class Command:
    """`plyhall` in this process, for commands that need no server: a hundred times quicker."""

    def __init__(self, folder, monkeypatch, capsys):
        self.folder, self._monkeypatch, self._capsys = folder, monkeypatch, capsys

    def write(self, name, text):
        (self.folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return name

    def run(self, *arguments, status=0):
        self._monkeypatch.setattr(sys, "argv", ["plyhall", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            run_command_line()
        out, err = self._capsys.readouterr()
        assert ending.value.code == status, out + err
        return err if status else out

    def json(self, *arguments):
        return [json.loads(line) for line in self.run(*arguments, "--json").splitlines()]

    def solve(self, *arguments):
        (solution,) = self.json("solve", *arguments)
        return solution

    def complaint(self, *arguments):
        (line,) = self.run(*arguments, status=2).splitlines()
        return line.removeprefix("plyhall: ")


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    known = set(LOADERS)
    yield Command(tmp_path, monkeypatch, capsys)
    for name in set(LOADERS) - known:
        for table in (LOADERS, FACTORIES, CONTENT_HASHES):
            table.pop(name, None)
