"""How a process tells those that it starts about its game files: never by a message."""

import json
import os
from pathlib import Path
from typing import NamedTuple

_VARIABLE = "PLYHALL_LOADED_GAMES"


class GameFile(NamedTuple):
    name: str
    """The one that it is registered under."""
    path: str
    class_name: str
    content_hash: str
    copy: str
    """Its text is kept here, so that an edit never splits a server from its workers."""

    def save(self, note: Path) -> None:
        draft = note.with_suffix(f".{os.getpid()}")
        draft.write_text(json.dumps(self))
        draft.replace(note)


def read_note(note: Path) -> GameFile | None:
    """Further items are ignored, so that a later release can add some."""
    try:
        return GameFile(*json.loads(note.read_text())[: len(GameFile._fields)])
    except (OSError, ValueError, TypeError, KeyError):
        return None


def hand_over(file: GameFile) -> None:
    others = [each for each in inherited_files() if each.name != file.name]
    os.environ[_VARIABLE] = json.dumps([*others, file])


def inherited_files() -> list[GameFile]:
    return [GameFile(*fields) for fields in json.loads(os.environ.get(_VARIABLE) or "[]")]
