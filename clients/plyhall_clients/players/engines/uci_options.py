"""The options that a UCI engine declares, and the commands that set them."""

import re
from collections.abc import Iterable, Iterator, Mapping

from chess.engine import MANAGED_OPTIONS, EngineError, Option

_KEYWORD = re.compile(r"\s*\b(name|type|default|min|max|var)\b\s*")


def parse_option(line: str) -> Option:
    """Reads a line such as `option name Hash type spin default 16 min 1 max 1024`."""
    fields: dict[str, str] = {}
    choices = []
    _, *tokens = _KEYWORD.split(line)
    for keyword, value in zip(tokens[::2], tokens[1::2], strict=True):
        if keyword == "var":
            choices.append(value)
        elif not fields.get(keyword):
            fields[keyword] = value
    name, kind, default = (fields.get(key, "") for key in ("name", "type", "default"))
    low, high = (_integer(fields.get(key, "")) for key in ("min", "max"))
    return Option(name, kind, default, low, high, choices)


def setoption_commands(declared: Iterable[Option], wanted: Mapping[str, str]) -> Iterator[str]:
    """Yields a command for each value that is not the default. Raises `EngineError` for a bad one.

    The options that a GUI manages, such as Ponder, are sent unchecked.
    """
    options = {option.name.lower(): option for option in declared}
    defaults = {key: option.parse(option.default) for key, option in options.items()}
    for name in sorted(wanted, key=lambda name: name.lower() not in MANAGED_OPTIONS):
        key = name.lower()
        if key in MANAGED_OPTIONS:
            yield f"setoption name {name} value {wanted[name]}"
        elif key not in options:
            names = ", ".join(option.name for option in options.values())
            raise EngineError(f"it does not support option {name}; it has {names or 'none'}")
        elif (value := options[key].parse(wanted[name])) is None:
            yield f"setoption name {name}"
        elif value != defaults[key]:
            text = str(value).lower() if isinstance(value, bool) else value
            yield f"setoption name {name} value {text}"


def _integer(text: str) -> int | None:
    try:
        return int(text)
    except ValueError:
        return None
