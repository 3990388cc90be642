"""A seat's observation as JSON, which is how it reaches a bot in any language."""

import dataclasses
import json
from collections import namedtuple
from collections.abc import Hashable
from functools import lru_cache, singledispatch
from typing import Any

from plyhall_games.core.game import AnyGame


@singledispatch
def observation_json(game: AnyGame, state: Hashable, seat: int | None) -> str:
    """Named tuples and dataclasses become objects, tuples and sets arrays, and the rest text."""
    return _encode.__wrapped__(game.observation(state, seat))


@singledispatch
def has_observation(game: AnyGame, state: Hashable, seat: int, text: str) -> bool:
    """Whether `text` is what `observation_json` may give for this state."""
    return observation_json(game, state, seat) == text


def parse_observation(text: str) -> Hashable:
    """Gives tuples for arrays and named tuples for objects, which equal the game's own."""
    return _frozen(json.loads(text, object_hook=_named_tuple))


# With perfect recall, most of an observation is the same as on the turn before.
@lru_cache(maxsize=8192, typed=True)
def _encode(value: Any) -> str:
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        fields = zip(value._fields, value, strict=True)
    elif dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if field.compare]
        fields = zip(names, [getattr(value, name) for name in names], strict=True)
    elif isinstance(value, tuple):
        return f"[{','.join(map(_encode, value))}]"
    elif isinstance(value, frozenset):
        return f"[{','.join(sorted(map(_encode, value)))}]"
    else:
        return json.dumps(value, default=str)
    return "{" + ",".join(f'"{name}":{_encode(item)}' for name, item in fields) + "}"


def _named_tuple(fields: dict[str, Any]) -> Hashable:
    value: Hashable = _tuple_class(tuple(fields))(*map(_frozen, fields.values()))
    return value


@lru_cache(maxsize=64)
def _tuple_class(names: tuple[str, ...]) -> Any:
    return namedtuple("Observation", names, rename=True)


def _frozen(value: Any) -> Hashable:
    frozen: Hashable = tuple(map(_frozen, value)) if isinstance(value, list) else value
    return frozen
