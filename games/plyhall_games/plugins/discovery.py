"""Finds users' games, in entry points and files. Their code runs only when they are asked for."""

import dataclasses
import functools
from collections.abc import Callable
from pathlib import Path

from plyhall_games.core.errors import FaultyGame, UnknownGame
from plyhall_games.core.registry import FACTORIES, GameFactory
from plyhall_games.plugins.environment import GameFile, inherited_files
from plyhall_games.plugins.error_boundary import explain
from plyhall_games.plugins.validate_class import factory_for

ENTRY_POINT_GROUP = "plyhall.games"

LOADERS: dict[str, Callable[[], GameFactory]] = {}
CONTENT_HASHES: dict[str, str] = {}


def register_file(file: GameFile, loaded: GameFactory | None = None) -> None:
    """Makes the game in a file known under `file.name`."""

    def load() -> GameFactory:
        from plyhall_games.plugins.files import load_file

        return loaded or load_file(Path(file.path), file.class_name, Path(file.copy)).factory

    LOADERS[file.name] = load
    CONTENT_HASHES[file.name] = file.content_hash


@functools.cache
def find_plugins() -> None:
    """Fills `LOADERS`. It reads every distribution's metadata, so built-in games avoid it."""
    from importlib.metadata import entry_points

    for file in inherited_files():
        if file.name not in LOADERS:
            register_file(file)
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        load = functools.partial(_load_entry_point, entry.value, entry.load)
        LOADERS.setdefault(entry.name.lower(), load)


def load_plugin(name: str) -> None:
    """Runs a user's code and registers its game. Raises `GameError`."""
    facts, make = LOADERS[name]()
    try:
        make(**facts.options)  # Whoever lists the games must be able to make each one.
    except FaultyGame:
        raise
    except ValueError as error:
        raise UnknownGame(f"{facts.name} refuses its own default options: {error}") from None
    FACTORIES[name] = GameFactory(dataclasses.replace(facts, name=name), make)


def _load_entry_point(target: str, load: Callable[[], object]) -> GameFactory:
    try:
        return factory_for(load())
    except UnknownGame as error:
        raise UnknownGame(f"the entry point {target}: {error}") from None
    except (Exception, SystemExit) as error:
        raise UnknownGame(f"the entry point {target}: {explain(error, None)}") from error
