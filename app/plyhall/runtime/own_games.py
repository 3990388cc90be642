"""A GAME that is a path: loads it here, and arranges for the processes started from here to."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

from plyhall.runtime.data_dir import Home
from plyhall_clients.errors import UserError
from plyhall_games import catalog
from plyhall_games.core.errors import GameError
from plyhall_games.core.text_files import BadFile
from plyhall_games.plugins.basic_checks import glance_at
from plyhall_games.plugins.environment import GameFile, hand_over, read_note
from plyhall_games.plugins.files import SUFFIXES, load_file


class PathGame(NamedTuple):
    spec: str
    """Such as `nim@3f9c0a61d2:heaps=4`. It names this very version of the file."""
    file: GameFile


def is_path(text: str) -> bool:
    return _split(text) is not None


def game_spec(text: str) -> str:
    """What `load_game` and a `Job` call the GAME of a command line."""
    return load(text).spec if is_path(text) else text


def load(text: str, *, plain_name: bool = False) -> PathGame:
    """Registers `FILE[:CLASS][,OPTION=VALUE]...` in this process. Raises `GameError`."""
    path, class_name, options = _split(text) or (Path(text), "", "")
    if path.suffix.lower() not in SUFFIXES:
        raise BadFile(path, None, f"a game's file ends in {', '.join(SUFFIXES)}")
    maker, content_hash = load_file(path, class_name)
    name = maker.facts.name.lower() + ("" if plain_name else f"@{content_hash}")
    if plain_name and catalog.is_known(name):
        raise BadFile(path, None, f"another game is already named {name}; change its facts")
    whole_path = str(path.resolve())
    file = GameFile(name, whole_path, class_name, content_hash, copy=whole_path)
    catalog.register_file(file, maker)
    try:
        spec = catalog.canonical_spec(f"{name}:{options}")
        game = catalog.load_game(spec)
        if path.suffix.lower() == ".py":
            glance_at(game)
    except GameError as error:
        raise BadFile(path, None, str(error).replace(f"@{content_hash}", "")) from error
    return PathGame(spec, file)


def keep(file: GameFile, folder: Path) -> GameFile:
    """Copies the file's text into a folder, from which other processes will load it."""
    copy = folder / file.content_hash / Path(file.path).name
    copy.parent.mkdir(parents=True, exist_ok=True)
    if not copy.exists():
        shutil.copyfile(file.path, draft := copy.with_suffix(f".{os.getpid()}"))
        draft.replace(copy)
    kept = file._replace(copy=str(copy))
    hand_over(kept)
    return kept


def offer(paths: list[str]) -> None:
    """For `serve` and `worker`. Under its own name, a game's ratings outlast an edit."""
    folder = _offered(Home.find())
    for text in paths:
        spec, file = load(text, plain_name=True)
        if spec != file.name:
            raise UserError(f"--game takes no options; players choose them, as in {spec}")
        keep(file, folder).save(folder / f"{file.name}.note")


def learn(paths: list[str]) -> None:
    """For a client that needs the rules of a game which some other machine's server offers."""
    for text in paths:
        hand_over(load(text, plain_name=True).file)


def recall(name: str) -> None:
    """Lets a command use a game that was offered from this home, as its server can."""
    for file in _kept_files(Home.find()):
        # Asked last, as it imports the compiled games, which a client may not have.
        if file.name == name and not catalog.is_known(name):
            catalog.register_file(file)
            hand_over(file)


def recall_for_records(paths: list[str]) -> None:
    """These files, and those played from this home, of which none runs until a record names it."""
    for text in paths:
        name = load(text).file.name.partition("@")[0]
        if not catalog.is_known(name):
            load(text, plain_name=True)
    for file in _kept_files(Home.find()):
        if not catalog.is_known(file.name):
            catalog.register_file(file)


def offered_files(home: Home) -> list[GameFile]:
    """Those that `serve` or `worker` was given. The embedded server goes on offering them."""
    return list(filter(None, map(read_note, sorted(_offered(home).glob("*.note")))))


def private_homes(home: Home) -> list[Home]:
    """The one used last comes first."""
    notes = home.own_games.glob(f"*/{home.game_note.name}")
    return [Home(note.parent) for note in sorted(notes, key=lambda note: -note.stat().st_mtime)]


def _offered(home: Home) -> Path:
    return home.own_games / "offered"


def _kept_files(home: Home) -> list[GameFile]:
    played = (read_note(each.game_note) for each in private_homes(home))
    return [*offered_files(home), *filter(None, played)]


def _split(text: str) -> tuple[Path, str, str] | None:
    """The path, the class and the options. A path may itself hold colons."""
    path, _, tail = (text, "", "") if text.lower().endswith(SUFFIXES) else text.rpartition(":")
    if not path.lower().endswith(SUFFIXES):
        return (Path(text), "", "") if os.sep in text.partition(":")[0] else None
    first, _, rest = tail.partition(",")
    class_name, options = ("", tail) if "=" in first else (first.strip(), rest)
    return Path(path), class_name, options
