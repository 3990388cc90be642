"""Finds a game by its spec: a name and perhaps options, as in `go:size=19,komi=6.5`.

A spec is never a path, so nothing that a client sends can make a server run a file.
"""

import dataclasses
import functools
import importlib
import logging
import math
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from plyhall_games.core.errors import FaultyGame, GameError, UnknownGame, quoted
from plyhall_games.core.game import AnyGame, Facts
from plyhall_games.plugins.environment import GameFile, handed_over
from plyhall_games.plugins.error_boundary import explain
from plyhall_games.plugins.validate_class import GameFactory, factory_for

logger = logging.getLogger(__name__)

_GameClass = TypeVar("_GameClass", bound=type[AnyGame])

ENTRY_POINT_GROUP = "plyhall.games"

_makers: dict[str, GameFactory] = {}
_unloaded: dict[str, Callable[[], GameFactory]] = {}
"""Users' games, whose code is run only when they are asked for."""
_content_hashes: dict[str, str] = {}


def register(game_class: _GameClass) -> _GameClass:
    """A class decorator that makes a game known under the name in its facts."""
    name = game_class.facts.name
    if _makers.setdefault(name, GameFactory(game_class.facts, game_class)).make is not game_class:
        raise ValueError(f"another game is already named {name!r}")
    return game_class


def register_file(file: GameFile, loaded: GameFactory | None = None) -> None:
    def load() -> GameFactory:
        from plyhall_games.plugins.files import load_file

        return loaded or load_file(Path(file.path), file.class_name, Path(file.copy)).maker

    _unloaded[file.name] = load
    _content_hashes[file.name] = file.content_hash


def content_hash(name: str) -> str:
    """That of the file that a game came from; empty for one that is installed."""
    _find_own_games()
    return _content_hashes.get(name, "")


def is_known(name: str) -> bool:
    if name not in _makers:
        _import_built_in_game(name)
    if name not in _makers and name not in _unloaded:
        _find_own_games()
    return name in _makers or name in _unloaded


def known_games() -> list[Facts]:
    """The most prominent first. One that cannot be loaded is left out, with a warning."""
    _import_built_in_games()
    _find_own_games()
    for name in list(_unloaded):
        try:
            _maker(name)
        except GameError as error:
            logger.warning("leaving out the game %s: %s", name, error)
    facts = [maker.facts for maker in _makers.values()]
    return sorted(facts, key=lambda each: (-each.prominence, each.name))


def load_game(spec: str) -> AnyGame:
    """The rules of a game, such as `chess`. Raises `UnknownGame`."""
    return _instance(canonical_spec(spec))


def canonical_spec(spec: str) -> str:
    """The one spelling of a spec: options sorted, and left out where they have their default."""
    maker, options = _parse(spec)
    defaults = maker.facts.options
    changed = [f"{key}={value}" for key, value in sorted(options.items()) if value != defaults[key]]
    return maker.facts.name + (":" + ",".join(changed) if changed else "")


@functools.lru_cache(maxsize=256)
def _instance(spec: str) -> AnyGame:
    maker, options = _parse(spec)
    try:
        return maker.make(**options)
    except ValueError as error:
        raise UnknownGame(f"{maker.facts.name}: {error}") from None


def _parse(spec: str) -> tuple[GameFactory, dict[str, int | float | str]]:
    name, _, settings = spec.strip().partition(":")
    if not is_known(name.lower()):
        raise UnknownGame(f"no game is named {quoted(name)}; {_remedy(name)}")
    maker = _maker(name.lower())
    options = dict(maker.facts.options)
    for setting in filter(None, settings.split(",")):
        key, _, text = (part.strip() for part in setting.partition("="))
        if key not in options:
            offered = f"it has {', '.join(options)}" if options else "it has none"
            raise UnknownGame(f"{name} has no option {quoted(key)}; {offered}")
        options[key] = _option_value(key, text, options[key])
    return maker, options


def _remedy(name: str) -> str:
    if "@" in name:
        return "it was played from a file, and needs that very version of it"
    return f"try {', '.join(sorted(each for each in {*_makers, *_unloaded} if '@' not in each))}"


def _option_value(key: str, text: str, default: int | float | str) -> int | float | str:
    try:
        value = type(default)(text)
    except ValueError:
        value = math.nan
    if isinstance(value, float) and not math.isfinite(value):
        raise UnknownGame(f"{key} needs a value like {default}, not {quoted(text)}")
    return value


def _maker(name: str) -> GameFactory:
    if name not in _makers:
        facts, make = _unloaded[name]()
        maker = GameFactory(dataclasses.replace(facts, name=name), make)
        try:
            make(**facts.options)  # So that whoever lists the games can make each one.
        except FaultyGame:
            raise
        except ValueError as error:
            raise UnknownGame(f"{facts.name} refuses its own default options: {error}") from None
        _makers[name] = maker
    return _makers[name]


def _import_built_in_game(name: str) -> None:
    """Most have a package of their name, and then the others need not be imported."""
    if module := _built_in_modules().get(name):
        importlib.import_module(module)
    if name not in _makers:
        _import_built_in_games()


@functools.cache
def _import_built_in_games() -> None:
    for module in _built_in_modules().values():
        importlib.import_module(module)


@functools.cache
def _built_in_modules() -> dict[str, str]:
    """Each package here that has a `game` module holds a game, or a family of them."""
    packages = sorted(
        module.parent.name for module in Path(__file__).parent.glob("builtin/*/game.py")
    )
    return {
        package.replace("_", "-"): f"plyhall_games.builtin.{package}.game" for package in packages
    }


@functools.cache
def _find_own_games() -> None:
    """Reading every distribution's metadata is slow, so a built-in game never waits for it."""
    from importlib.metadata import entry_points

    for file in handed_over():
        if file.name not in _unloaded:
            register_file(file)
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        load = functools.partial(_installed, entry.value, entry.load)
        _unloaded.setdefault(entry.name.lower(), load)


def _installed(target: str, load: Callable[[], object]) -> GameFactory:
    try:
        return factory_for(load())
    except UnknownGame as error:
        raise UnknownGame(f"the entry point {target}: {error}") from None
    except (Exception, SystemExit) as error:
        raise UnknownGame(f"the entry point {target}: {explain(error, None)}") from error
