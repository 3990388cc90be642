"""Reads and writes a game's spec: its name and perhaps options, as in `go:size=19,komi=6.5`."""

import math
import re
from typing import TypeAlias

from plyhall_games.core.errors import UnknownGame, quoted
from plyhall_games.core.game import Facts

Options: TypeAlias = dict[str, int | float | str]

# A comma before a closing parenthesis is part of a value, as in `game=hex(num_rows=5,num_cols=4)`.
_SEPARATOR = re.compile(r",(?![^()]*\))")


def name_in(spec: str) -> str:
    return spec.strip().partition(":")[0]


def parse_options(spec: str, facts: Facts) -> Options:
    """Every option of the game, with its default unless the spec sets it. Raises `UnknownGame`."""
    options = dict(facts.options)
    for setting in filter(None, _SEPARATOR.split(spec.strip().partition(":")[2])):
        key, _, text = (part.strip() for part in setting.partition("="))
        if key not in options:
            offered = f"it has {', '.join(options)}" if options else "it has none"
            raise UnknownGame(f"{name_in(spec)} has no option {quoted(key)}; {offered}")
        options[key] = _option_value(key, text, options[key])
    return options


def normalise(spec: str, facts: Facts) -> str:
    """The spec with its options sorted, and left out where they have their default."""
    options = sorted(parse_options(spec, facts).items())
    changed = [f"{key}={value}" for key, value in options if value != facts.options[key]]
    return facts.name + (":" + ",".join(changed) if changed else "")


def _option_value(key: str, text: str, default: int | float | str) -> int | float | str:
    try:
        value = type(default)(text)
    except ValueError:
        value = math.nan
    if isinstance(value, float) and not math.isfinite(value):
        raise UnknownGame(f"{key} needs a value like {default}, not {quoted(text)}")
    return value
