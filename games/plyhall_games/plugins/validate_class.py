"""Checks that a user's class can be a game, and says what it lacks."""

import inspect
import math
import re
from itertools import chain
from typing import Annotated, Any

import msgspec

from plyhall_games.core.errors import FaultyGame, UnknownGame, quoted
from plyhall_games.core.game import MAX_SEATS, Facts, Game
from plyhall_games.core.registry import GameFactory
from plyhall_games.core.scores import with_utility_scale
from plyhall_games.core.simultaneous import SimultaneousGame, TurnBasedGame, turn_based_facts
from plyhall_games.core.spec import parse_options
from plyhall_games.plugins.error_boundary import explain, guarded

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_Choices = Annotated[dict[str, str], msgspec.Meta(min_length=1)]


def factory_for(game_class: object) -> GameFactory:
    """Validates a user's class and wraps it in the error boundary. Raises `UnknownGame`."""
    if not (inspect.isclass(game_class) and issubclass(game_class, Game)):
        raise UnknownGame("it is not a subclass of plyhall.Game")
    title, facts = game_class.__name__, getattr(game_class, "facts", None)
    if missing := sorted(game_class.__abstractmethods__):
        raise UnknownGame(f"{title} must define {', '.join(f'{name}()' for name in missing)}")
    if not isinstance(facts, Facts):
        raise UnknownGame(f'{title} needs facts, as in: facts = Facts(name="{title.lower()}")')
    if problem := _error_in_facts(facts) or _error_in_constructor(game_class):
        raise UnknownGame(f"{title}: {problem}")
    guarded_class, filename = guarded(game_class), _file_of(game_class.__init__)

    def make(**options: object) -> Game[Any, Any]:
        try:
            game = guarded_class(**options)
            game.facts = with_utility_scale(game.facts)
        except (ValueError, KeyboardInterrupt):
            raise
        except BaseException as error:
            raise FaultyGame(explain(error, filename)) from error
        return TurnBasedGame(game) if isinstance(game, SimultaneousGame) else game

    is_simultaneous = issubclass(game_class, SimultaneousGame)
    return GameFactory(turn_based_facts(facts) if is_simultaneous else facts, make)


def _error_in_facts(facts: Facts) -> str | None:
    """What is wrong with the facts, if anything. `Facts` itself checks no types."""
    name: object = facts.name
    seats: object = facts.seats
    bound: object = facts.max_utility
    if not (isinstance(name, str) and _NAME.fullmatch(name.lower())):
        return f"the name {quoted(str(name))} must be up to 40 letters, digits, - and _"
    if not (isinstance(seats, tuple | list) and all(isinstance(seat, str) for seat in seats)):
        return 'seats must be names, as in seats=("X", "O")'
    if not 1 <= len(seats) <= MAX_SEATS:
        return f"a game has 1 to {MAX_SEATS} seats, not {len(seats)}"
    if not (isinstance(bound, int | float) and 0 < bound < math.inf):
        return "max_utility must be a number above 0"
    if not all(isinstance(text, str) for text in (facts.title, facts.rules, facts.move_help)):
        return "title, rules and move_help must be strings"
    if facts.simultaneous:
        return "leave simultaneous out of the facts, and subclass plyhall.SimultaneousGame"
    options: object = facts.options
    if not isinstance(options, dict) or {*map(type, options.values())} - {int, float, str}:
        return 'options must give each an int, float or str default, as in options={"size": 3}'
    return _error_in_settings(facts)


def _error_in_settings(facts: Facts) -> str | None:
    try:
        settings = msgspec.convert(facts.settings, dict[str, _Choices])
        for options in chain.from_iterable(settings.values()):
            parse_options(f"{facts.name}:{options}", facts)
    except msgspec.ValidationError:
        return 'settings must give each row its choices, as in {"Size": {"size=3": "Small"}}'
    except UnknownGame as error:
        return f"in settings, {error}"
    return None


def _error_in_constructor(game_class: type[Game[Any, Any]]) -> str | None:
    try:
        inspect.signature(game_class).bind(**game_class.facts.options)
    except TypeError as error:
        return f"__init__() must take just the options in its facts ({error})"
    return None


def _file_of(function: object) -> str | None:
    return function.__code__.co_filename if inspect.isfunction(function) else None
