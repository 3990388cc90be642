"""User games: loads a GAME that is a file, in this process and in the processes it starts."""

import contextlib
import os
import shutil
from pathlib import Path
from typing import NamedTuple

from plyhall.runtime.data_dir import Home
from plyhall_clients.errors import UserError
from plyhall_games import catalog
from plyhall_games.core.errors import GameError
from plyhall_games.core.text_files import BadFile
from plyhall_games.plugins.basic_checks import smoke_test
from plyhall_games.plugins.environment import GameFile, export_to_children, read_game_file
from plyhall_games.plugins.files import SUFFIXES, load_file
from plyhall_games.plugins.watchdog import time_limit

_MAX_LOAD_SECONDS = 10


class UserGame(NamedTuple):
    """A game loaded from a file."""

    spec: str
    """Such as `nim@3f9c0a61d2:heaps=4`. It names this very version of the file."""
    file: GameFile


def is_path(text: str) -> bool:
    return _split(text) is not None


def game_spec(text: str) -> str:
    """Resolves a GAME argument to the spec that `load_game` and a `Job` take."""
    return load(text).spec if is_path(text) else text


def load(text: str, *, plain_name: bool = False) -> UserGame:
    """Registers `FILE[:CLASS][,OPTION=VALUE]...` in this process. Raises `GameError`."""
    path, class_name, options = _split(text) or (Path(text), "", "")
    if path.suffix.lower() not in SUFFIXES:
        raise BadFile(path, None, f"a game's file ends in {', '.join(SUFFIXES)}")
    is_code = path.suffix.lower() == ".py"
    with time_limit(_MAX_LOAD_SECONDS) if is_code else contextlib.nullcontext():
        factory, content_hash = load_file(path, class_name)
    name = factory.facts.name.lower() + ("" if plain_name else f"@{content_hash}")
    if plain_name and catalog.is_known(name):
        raise BadFile(path, None, f"another game is already named {name}; change its facts")
    whole_path = str(path.resolve())
    file = GameFile(name, whole_path, class_name, content_hash, copy=whole_path)
    catalog.register_file(file, factory)
    try:
        spec = catalog.canonical_spec(f"{name}:{options}")
        game = catalog.load_game(spec)
        if is_code:
            smoke_test(game)
    except GameError as error:
        raise BadFile(path, None, str(error).replace(f"@{content_hash}", "")) from error
    return UserGame(spec, file)


def save_copy(file: GameFile, folder: Path) -> GameFile:
    """Copies the file's text into a folder, from which other processes will load it."""
    copy = folder / file.content_hash / Path(file.path).name
    copy.parent.mkdir(parents=True, exist_ok=True)
    if not copy.exists():
        shutil.copyfile(file.path, temporary := copy.with_suffix(f".{os.getpid()}"))
        temporary.replace(copy)
    saved = file._replace(copy=str(copy))
    export_to_children(saved)
    return saved


def offer(paths: list[str]) -> None:
    """Loads the files of `serve` or `worker` under their plain names, so ratings survive edits."""
    folder = _offered(Home.find())
    for text in paths:
        spec, file = load(text, plain_name=True)
        if spec != file.name:
            raise UserError(f"--game takes no options; players choose them, as in {spec}")
        save_copy(file, folder).save(folder / f"{file.name}.note")


def load_for_client(paths: list[str]) -> None:
    """Loads game files for a client that needs the rules of a game on a remote server."""
    for text in paths:
        export_to_children(load(text, plain_name=True).file)


def register_saved(name: str) -> None:
    """Registers a game by name, if its file was offered or played from this home."""
    for file in _saved_files(Home.find()):
        # `is_known` comes last, as it imports the compiled games, which a client may not have.
        if file.name == name and not catalog.is_known(name):
            catalog.register_file(file)
            export_to_children(file)


def register_for_records(paths: list[str]) -> None:
    """Registers these files, and this home's saved ones, which run only if a record names them."""
    for text in paths:
        name = load(text).file.name.partition("@")[0]
        if not catalog.is_known(name):
            load(text, plain_name=True)
    for file in _saved_files(Home.find()):
        if not catalog.is_known(file.name):
            catalog.register_file(file)


def offered_files(home: Home) -> list[GameFile]:
    """The files given to `serve` or `worker`, which the embedded server goes on offering."""
    return list(filter(None, map(read_game_file, sorted(_offered(home).glob("*.note")))))


def private_homes(home: Home) -> list[Home]:
    """The homes of the private servers, the most recently used first."""
    notes = home.user_games.glob(f"*/{home.game_note.name}")
    return [Home(note.parent) for note in sorted(notes, key=lambda note: -note.stat().st_mtime)]


def _offered(home: Home) -> Path:
    return home.user_games / "offered"


def _saved_files(home: Home) -> list[GameFile]:
    played = (read_game_file(each.game_note) for each in private_homes(home))
    return [*offered_files(home), *filter(None, played)]


def _split(text: str) -> tuple[Path, str, str] | None:
    """Splits a GAME into path, class and options, or gives `None`. A path may hold colons."""
    path, _, tail = (text, "", "") if text.lower().endswith(SUFFIXES) else text.rpartition(":")
    if not path.lower().endswith(SUFFIXES):
        return (Path(text), "", "") if os.sep in text.partition(":")[0] else None
    first, _, rest = tail.partition(",")
    class_name, options = ("", tail) if "=" in first else (first.strip(), rest)
    return Path(path), class_name, options
