"""Finds the bots in a folder of submissions, which has a folder or a Python file for each."""

import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from plyhall_clients.errors import UserError
from plyhall_clients.players.specs import PlayerSpec, as_name
from plyhall_protocol.client.matches import MAX_ENTRANTS
from plyhall_protocol.text import printable

_MAX_DEPTH = 4
_MAX_FILES = 2_000
_MAX_NAMED = 5


def submissions_in(folder: Path) -> list[PlayerSpec]:
    """One player for each submission, by name. One with no bot in it has a `fault`."""
    folder = folder.absolute()
    entries = _contents(folder)
    if any(map(_is_named_bot, entries)) and not any(map(_is_named_bot, _below(entries))):
        return [_submission(folder.resolve())]  # It is one submission, and no class.
    entries = [each for each in entries if each.is_dir() or _is_python(each)]
    if not 0 < len(entries) <= MAX_ENTRANTS:
        raise UserError(
            f"{folder} must hold 1 to {MAX_ENTRANTS} submissions, each a folder or a Python file"
        )
    return [_submission(each) if each.is_dir() else _player(each.stem, each) for each in entries]


def _submission(folder: Path) -> PlayerSpec:
    """Unpacking an archive often leaves a folder in the folder, so a few levels are searched."""
    try:
        files = list(islice(_files_under(folder), _MAX_FILES))
    except OSError as error:
        return _broken(folder, f"its folder cannot be read: {error.strerror}")
    named = list(filter(_is_named_bot, files))
    found = [each for each in named if len(each.parts) == len(named[0].parts)]
    found = found or list(filter(_is_python, files))
    if len(found) == 1:
        return replace(_player(folder.name, found[0]), folder=found[0].parent)
    listed = ", ".join(str(each.relative_to(folder)) for each in (found or files)[:_MAX_NAMED])
    if found:
        return _broken(folder, f"any of {listed} may be the bot; call just one bot.py")
    return _broken(folder, f"it has no bot.py; it holds {listed or 'nothing'}")


def _player(name: str, file: Path) -> PlayerSpec:
    if _is_python(file):
        return PlayerSpec("py", as_name(name), command=(str(file), ""))
    return PlayerSpec("cmd", as_name(name), command=(str(file),))


def _broken(folder: Path, fault: str) -> PlayerSpec:
    return PlayerSpec("py", as_name(folder.name), fault=printable(fault)[:500])


def _contents(folder: Path) -> list[Path]:
    """Without what systems and tools leave behind, such as `.git`, `__MACOSX` and `__pycache__`."""
    entries = islice(folder.iterdir(), _MAX_FILES)
    kept = (each for each in entries if not each.name.startswith((".", "__")))
    return sorted(kept, key=lambda path: (path.name.casefold(), path.name))


def _below(entries: list[Path]) -> Iterator[Path]:
    for each in entries:
        if each.is_dir() and os.access(each, os.R_OK):
            yield from _contents(each)


def _files_under(folder: Path) -> Iterator[Path]:
    """The nearest first. A link to a folder is not followed, as it may lead to another's work."""
    level = _contents(folder)
    for _ in range(_MAX_DEPTH):
        yield from filter(Path.is_file, level)
        level = list(islice(_below([each for each in level if not each.is_symlink()]), _MAX_FILES))


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and path.is_file()


def _is_named_bot(path: Path) -> bool:
    is_program = path.name.lower() in ("bot", "bot.exe") and os.access(path, os.X_OK)
    return path.is_file() and (is_program or path.name.lower() == "bot.py")
