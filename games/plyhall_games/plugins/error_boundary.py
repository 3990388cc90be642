"""Turns whatever a user's game raises, even `SystemExit`, into one error that says where."""

import functools
import inspect
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from plyhall_games.core.errors import FaultyGame, GameError
from plyhall_games.core.game import Game
from plyhall_games.core.simultaneous import SimultaneousGame

_MAX_CAUSE_LENGTH = 200
_METHODS = [name for name, _ in inspect.getmembers(SimultaneousGame, inspect.isfunction)]


def guarded(game_class: type[Game[Any, Any]]) -> type[Game[Any, Any]]:
    """A subclass whose own methods raise only `GameError`.

    Inherited methods are left alone, since algorithms ask which ones a game overrides.
    """
    overridden = [
        name
        for name in _METHODS
        if inspect.isfunction(method := inspect.getattr_static(game_class, name, None))
        and method not in (getattr(Game, name, None), getattr(SimultaneousGame, name))
    ]
    guards = {name: _guard(getattr(game_class, name)) for name in overridden}
    names = {"__module__": game_class.__module__, "__qualname__": game_class.__qualname__}
    return type(game_class.__name__, (game_class,), guards | names)


def explain(error: BaseException, filename: str | None) -> str:
    """An error as `nim.py:12: in successor: KeyError: 3`, at the last line of that file to run."""
    frames = traceback.extract_tb(error.__traceback__)
    words = "".join(each if each.isprintable() else " " for each in str(error)[:_MAX_CAUSE_LENGTH])
    cause = ": ".join(filter(None, [type(error).__name__, words]))
    frame = next((frame for frame in reversed(frames) if frame.filename == filename), None)
    if frame is None:
        return cause
    function = "" if frame.name.startswith("<") else f"in {frame.name}: "
    return f"{Path(frame.filename).name}:{frame.lineno}: {function}{cause}"


def _guard(method: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(method)
    def guard(*arguments: Any, **named: Any) -> Any:
        try:
            return method(*arguments, **named)
        except (GameError, KeyboardInterrupt):
            raise
        except BaseException as error:
            raise FaultyGame(explain(error, method.__code__.co_filename)) from error

    return guard
