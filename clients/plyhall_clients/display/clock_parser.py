"""Parses a time control as a user writes it."""

import re

from plyhall_clients.errors import UserError
from plyhall_protocol.time_controls import NO_MAIN_TIME
from plyhall_protocol.types import DAY, Clock

_DURATION = re.compile(r"(\d+(?:\.\d*)?|\.\d+)\s*(ms|s|m|h|d|)")
_DAYS = re.compile(r"([\d.]+)\s*d(?:ays?)?(?:/move)?")
_PERIOD = re.compile(r"([1-9]\d{0,2})\s*/")
_BYO_YOMI = re.compile(r"(?:([^+]*)\+)?\s*(\d{1,9})\s*[x\N{MULTIPLICATION SIGN}*](.*)")
_CANADIAN = re.compile(r"([^+]*)\+\s*(\d{1,9})\s*/(.*)")
_DELAY = re.compile(r"([^+]*?)[+;,]?\s*d(?:elay)?\s*([\d.].*)")
_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": DAY}
_MAX_SECONDS = 30 * DAY
_MAX_COUNT = 100
_MAX_LENGTH = 100


def parse_clock(text: str, base_unit: str) -> Clock | None:
    """Parses any of the forms that its error lists. A bare base is in `base_unit`."""
    spec = " ".join(text.lower().split())
    if spec == "none":
        return None
    try:
        if len(spec) > _MAX_LENGTH:
            raise ValueError(text)
        return _per_move(spec) or _with_overtime(spec, base_unit) or _with_base(spec, base_unit)
    except ValueError:
        raise UserError(
            f"{text[:40]!r} is not a clock; write one like 5+3, 90s+1s, 40/60, 10s/move, "
            "10+5x30 (byo-yomi), 10+25/5m (Canadian), 5d3 (delay), "
            "3d (1 to 30 days a move) or none"
        ) from None


def _per_move(spec: str) -> Clock | None:
    if days := _DAYS.fullmatch(spec):
        if (seconds := _seconds(days[1], "d")) < DAY:
            raise ValueError(spec)
        return Clock(per_move=seconds)
    if spec.endswith("/move"):
        return Clock(per_move=_seconds(spec.removesuffix("/move"), "s"))
    return None


def _with_overtime(spec: str, base_unit: str) -> Clock | None:
    if not (match := _BYO_YOMI.fullmatch(spec) or _CANADIAN.fullmatch(spec)):
        return None
    base, count, period = _seconds(match[1] or "0", base_unit), int(match[2]), match[3].strip()
    if not 1 <= count <= _MAX_COUNT:
        raise UserError(f"{spec!r}: overtime has 1 to {_MAX_COUNT} periods, or moves in a period")
    if match.re is _BYO_YOMI:
        return Clock(base or NO_MAIN_TIME, periods=count, period=_seconds(period, "s"))
    if base_unit == "m" and period.isdecimal() and int(period) >= 60:
        # Players give this period in minutes, and SGF files in seconds.
        raise UserError(f"{spec!r} is ambiguous; write the period as {period}s or {period}m")
    return Clock(base or NO_MAIN_TIME, period=_seconds(period, base_unit), period_moves=count)


def _with_base(spec: str, base_unit: str) -> Clock:
    period = _PERIOD.match(spec)
    rest, moves = (spec[period.end() :], int(period[1])) if period else (spec, 0)
    if match := _DELAY.fullmatch(rest):
        return Clock(_seconds(match[1], base_unit), moves=moves, delay=_seconds(match[2], "s"))
    base, _, increment = rest.partition("+")
    return Clock(_seconds(base, base_unit), _seconds(increment or "0", "s"), moves=moves)


def _seconds(text: str, default_unit: str) -> float:
    match = _DURATION.fullmatch(text.strip())
    if not match or (seconds := float(match[1]) * _UNITS[match[2] or default_unit]) > _MAX_SECONDS:
        raise ValueError(text)
    return seconds
