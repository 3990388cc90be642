"""Passes the list of game files to child processes, in the environment and never in a message."""

import json
import os
from pathlib import Path
from typing import NamedTuple

VARIABLE = "PLYHALL_LOADED_GAMES"


class GameFile(NamedTuple):
    """A user's game file, as another process needs it to load the same game."""

    name: str
    """The name that the game is registered under."""
    path: str
    class_name: str
    content_hash: str
    copy: str
    """The path of a copy, so that a server and its workers run the same text after an edit."""

    def save(self, path: Path) -> None:
        temporary = path.with_suffix(f".{os.getpid()}")
        temporary.write_text(json.dumps(self))
        temporary.replace(path)


def read_game_file(path: Path) -> GameFile | None:
    """Reads what `GameFile.save` wrote. Extra items are ignored."""
    try:
        return GameFile(*json.loads(path.read_text())[: len(GameFile._fields)])
    except (OSError, ValueError, TypeError, KeyError):
        return None


def export_to_children(file: GameFile) -> None:
    others = [each for each in inherited_files() if each.name != file.name]
    os.environ[VARIABLE] = json.dumps([*others, file])


def inherited_files() -> list[GameFile]:
    return [GameFile(*fields) for fields in json.loads(os.environ.get(VARIABLE) or "[]")]
