"""Finds a game by its spec: a name and perhaps options, as in `go:size=19,komi=6.5`."""

import functools
import importlib
import math
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from plyhall_games.errors import UnknownGame, quoted
from plyhall_games.game import Facts, Game

AnyGame: TypeAlias = Game[Any, Any]
_GameClass = TypeVar("_GameClass", bound=type[AnyGame])

_classes: dict[str, type[AnyGame]] = {}


def register(game_class: _GameClass) -> _GameClass:
    """A class decorator that makes a game known under the name in its facts."""
    name = game_class.facts.name
    if _classes.setdefault(name, game_class) is not game_class:
        raise ValueError(f"another game is already named {name!r}")
    return game_class


def known_games() -> list[Facts]:
    return [game_class.facts for _, game_class in sorted(_registered().items())]


def load_game(spec: str) -> AnyGame:
    """The rules of a game, such as `chess`. Raises `UnknownGame`."""
    return _instance(canonical_spec(spec))


def canonical_spec(spec: str) -> str:
    """The one spelling of a spec: options sorted, and left out where they have their default."""
    game_class, options = _parse(spec)
    defaults = game_class.facts.options
    changed = [f"{key}={value}" for key, value in sorted(options.items()) if value != defaults[key]]
    return game_class.facts.name + (":" + ",".join(changed) if changed else "")


@functools.lru_cache(maxsize=256)
def _instance(spec: str) -> AnyGame:
    game_class, options = _parse(spec)
    try:
        return game_class(**options)
    except ValueError as error:
        raise UnknownGame(f"{game_class.facts.name}: {error}") from None


def _parse(spec: str) -> tuple[type[AnyGame], dict[str, int | float | str]]:
    name, _, settings = spec.strip().partition(":")
    game_class = _registered().get(name.lower())
    if game_class is None:
        raise UnknownGame(f"no game is named {quoted(name)}; try {', '.join(sorted(_classes))}")
    options = dict(game_class.facts.options)
    for setting in filter(None, settings.split(",")):
        key, _, text = (part.strip() for part in setting.partition("="))
        if key not in options:
            offered = f"it has {', '.join(options)}" if options else "it has none"
            raise UnknownGame(f"{name} has no option {quoted(key)}; {offered}")
        options[key] = _option_value(key, text, options[key])
    return game_class, options


def _option_value(key: str, text: str, default: int | float | str) -> int | float | str:
    try:
        value = type(default)(text)
    except ValueError:
        value = math.nan
    if isinstance(value, float) and not math.isfinite(value):
        raise UnknownGame(f"{key} needs a value like {default}, not {quoted(text)}")
    return value


def _registered() -> dict[str, type[AnyGame]]:
    _import_built_in_games()
    return _classes


@functools.cache
def _import_built_in_games() -> None:
    """Each package here that has a `game` module holds a game, or a family of them."""
    for module in sorted(Path(__file__).parent.glob("*/game.py")):
        importlib.import_module(f"plyhall_games.{module.parent.name}.game")
