"""The games whose code is loaded, by name. `catalog` finds the others and loads them."""

import functools
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from plyhall_games.core.errors import UnknownGame
from plyhall_games.core.game import AnyGame, Facts
from plyhall_games.core.spec import name_in, normalise, parse_options

_GameClass = TypeVar("_GameClass", bound=type[AnyGame])


class GameFactory(NamedTuple):
    """A game's facts, and the function that makes its rules."""

    facts: Facts
    make: Callable[..., AnyGame]
    """Takes the game's options. Raises `ValueError` if they are invalid."""


FACTORIES: dict[str, GameFactory] = {}


def register(game_class: _GameClass) -> _GameClass:
    """A class decorator that makes a game known under the name in its facts."""
    name, factory = game_class.facts.name, GameFactory(game_class.facts, game_class)
    if FACTORIES.setdefault(name, factory).make is not game_class:
        raise ValueError(f"another game is already named {name!r}")
    return game_class


def load_registered(spec: str) -> AnyGame:
    """The rules of a game that is registered already. Raises `UnknownGame` for a bad option."""
    return shared_instance(normalise(spec, FACTORIES[name_in(spec).lower()].facts))


@functools.lru_cache(maxsize=256)
def shared_instance(canonical_spec: str) -> AnyGame:
    facts, make = FACTORIES[name_in(canonical_spec).lower()]
    options = parse_options(canonical_spec, facts)
    try:
        return make(**options)
    except ValueError as error:
        raise UnknownGame(f"{facts.name}: {error}") from None
