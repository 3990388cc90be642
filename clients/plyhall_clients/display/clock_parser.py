"""Parses a time control as a user writes it."""

import re

from plyhall_clients.errors import UserError
from plyhall_protocol.types import DAY, Clock

_DURATION = re.compile(r"(\d+(?:\.\d*)?|\.\d+)\s*(ms|s|m|h|d|)")
_DAYS = re.compile(r"([\d.]+)\s*d(?:ays?)?(?:/move)?")
_PERIOD = re.compile(r"([1-9]\d{0,2})\s*/")
_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": DAY}
_MAX_SECONDS = 30 * DAY


def parse_clock(text: str, base_unit: str) -> Clock | None:
    """Parses `5+3`, `90s+1s`, `40/60`, `10s/move`, `3d` or `none`. A bare base is in that unit."""
    spec = text.strip().lower()
    if spec == "none":
        return None
    period = _PERIOD.match(spec)
    base, _, increment = spec[period.end() if period else 0 :].partition("+")
    try:
        if days := _DAYS.fullmatch(spec):
            if (seconds := _seconds(days[1], "d")) < DAY:
                raise ValueError(text)
            return Clock(per_move=seconds)
        if spec.endswith("/move"):
            return Clock(per_move=_seconds(spec.removesuffix("/move"), "s"))
        moves = int(period[1]) if period else 0
        return Clock(_seconds(base, base_unit), _seconds(increment or "0", "s"), moves=moves)
    except ValueError:
        raise UserError(
            f"{text[:60]!r} is not a clock; write one like 5+3, 90s+1s, 40/60, 10s/move, "
            "3d (1 to 30 days a move) or none"
        ) from None


def _seconds(text: str, default_unit: str) -> float:
    match = _DURATION.fullmatch(text.strip())
    if not match or (seconds := float(match[1]) * _UNITS[match[2] or default_unit]) > _MAX_SECONDS:
        raise ValueError(text)
    return seconds
