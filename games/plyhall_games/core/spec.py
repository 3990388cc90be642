"""Reads and writes a game's spec: its name and perhaps options, as in `go:size=19,komi=6.5`."""

import math
import re
from typing import TypeAlias

from plyhall_games.core.errors import UnknownGame, quoted
from plyhall_games.core.game import Facts

Options: TypeAlias = dict[str, int | float | str]

# A comma before a closing parenthesis is part of a value, as in `game=hex(num_rows=5,num_cols=4)`.
_SEPARATOR = re.compile(r",(?![^()]*\))")


class HasEquivalentSpecs:
    """A game whose rules can be stated by several specs, of which `spec` is the one to store."""

    @property
    def spec(self) -> str:
        raise NotImplementedError


def name_in(spec: str) -> str:
    return spec.strip().partition(":")[0]


def parse_options(spec: str, facts: Facts) -> Options:
    """Every option of the game, with its default unless the spec sets it. Raises `UnknownGame`."""
    stated = _settings(spec.strip().partition(":")[2], facts)
    return {**facts.options, **_implied(stated, facts), **stated}


def normalise(spec: str, facts: Facts) -> str:
    """The spec with its options sorted, and left out where they have their default.

    An option whose default depends on the others is always spelt out.
    """
    options = parse_options(spec, facts)
    changed = {key: value for key, value in options.items() if value != facts.options[key]}
    keys = sorted(changed.keys() | _implied(changed, facts).keys())
    return facts.name + (":" + ",".join(f"{key}={options[key]}" for key in keys) if keys else "")


def _settings(text: str, facts: Facts) -> Options:
    settings: Options = {}
    for setting in filter(None, _SEPARATOR.split(text)):
        key, _, value = (part.strip() for part in setting.partition("="))
        if key not in facts.options:
            offered = f"it has {', '.join(facts.options)}" if facts.options else "it has none"
            raise UnknownGame(f"{facts.name} has no option {quoted(key)}; {offered}")
        settings[key] = _option_value(key, value, facts.options[key])
    return settings


def _implied(stated: Options, facts: Facts) -> Options:
    def holds(term: str) -> bool:
        if "=" in term:
            return _settings(term, facts).items() <= stated.items()
        return term in stated and stated[term] != facts.options[term]

    implied: Options = {}
    for condition, settings in facts.implied.items():
        if all(map(holds, condition.split(","))):
            implied |= _settings(settings, facts)
    return implied


def _option_value(key: str, text: str, default: int | float | str) -> int | float | str:
    try:
        value = type(default)(text)
    except ValueError:
        value = math.nan
    if isinstance(value, float) and not math.isfinite(value):
        raise UnknownGame(f"{key} needs a value like {default}, not {quoted(text)}")
    return value
