"""The options that `uci` lists and `setoption` sets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from plyhall_ai.engine.rating_scales import read_scales
from plyhall_protocol.jobs.job import DEFAULT_TABLE_MEGABYTES, MAX_MULTI_PV
from plyhall_protocol.types import FULL_STRENGTH, MAX_THREADS, MIN_ELO

_EMPTY = "<empty>"


class _Option(NamedTuple):
    name: str
    kind: str
    attribute: str = ""
    minimum: int = 0
    maximum: int = 0


_OPTIONS = (
    _Option("Hash", "spin", "hash_megabytes", 1, 65_536),
    _Option("Clear Hash", "button"),
    _Option("Move Overhead", "spin", "overhead_milliseconds", 0, 10_000),
    _Option("Threads", "spin", "threads", 1, MAX_THREADS),
    _Option("Level", "spin", "level", 1, FULL_STRENGTH),
    _Option("MultiPV", "spin", "multi_pv", 1, MAX_MULTI_PV),
    _Option("Ponder", "check", "ponder"),
    _Option("SyzygyPath", "string", "syzygy_path"),
    _Option("UCI_Chess960", "check", "chess960"),
    _Option("UCI_LimitStrength", "check", "limit_strength"),
    _Option("UCI_Elo", "spin", "elo", MIN_ELO, read_scales()["chess"].level_ratings[-1]),
    _Option("UCI_ShowWDL", "check", "show_wdl"),
)


@dataclass
class Options:
    """The options' values."""

    hash_megabytes: int = DEFAULT_TABLE_MEGABYTES
    overhead_milliseconds: int = 30
    threads: int = 1
    level: int = FULL_STRENGTH
    multi_pv: int = 1
    ponder: bool = False
    """It only tells a GUI that it may send `go ponder`."""
    syzygy_path: str = ""
    chess960: bool = False
    limit_strength: bool = False
    elo: int = 1500
    show_wdl: bool = False

    def set(self, arguments: str) -> str:
        """Obeys `name NAME [value VALUE]`, and returns the option's name. Raises `ValueError`."""
        name, value, *_ = *re.split(r"(?i)\svalue(?:\s+|$)", arguments, maxsplit=1), ""
        name = " ".join(name.lower().split()[1:])
        option = next((each for each in _OPTIONS if each.name.lower() == name), None)
        if option is None:
            raise ValueError(f"no option is named {name[:40]}")
        if option.attribute:
            setattr(self, option.attribute, _parse_value(option, value))
        return option.name


def declarations() -> Iterator[str]:
    """The `option` lines."""
    for option in _OPTIONS:
        line = f"option name {option.name} type {option.kind}"
        if option.attribute:
            line += f" default {str(getattr(Options(), option.attribute)).lower() or _EMPTY}"
        yield line + f" min {option.minimum} max {option.maximum}" * (option.kind == "spin")


def _parse_value(option: _Option, text: str) -> int | str:
    if option.kind == "string":
        return "" if text == _EMPTY else text
    if option.kind == "check":
        if text.lower() not in ("true", "false"):
            raise ValueError(f"{option.name} must be true or false")
        return text.lower() == "true"
    if not (text.isdecimal() and len(text) < 12 and option.minimum <= int(text) <= option.maximum):
        raise ValueError(f"{option.name} must be from {option.minimum} to {option.maximum}")
    return int(text)
