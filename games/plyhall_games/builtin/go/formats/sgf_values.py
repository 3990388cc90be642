"""How SGF writes points and results."""

import re
from string import ascii_lowercase

from plyhall_games.builtin.go.notation import coordinates, point_name
from plyhall_games.core.errors import quoted
from plyhall_games.core.typography import plain
from plyhall_games.records.record import Record

GAME_INFO = ("BR", "WR", "BT", "WT", "PC", "GN", "GC", "SO", "US", "CP", "ON", "TM", "OT")
"""The properties that only describe a game, such as ranks. They are copied from file to file."""
ANSWER = "XA"
"""Our own property, for a mark, `accept` or `resume`. Other programs pass over it."""

_WIN = re.compile(r"([BW])[A-Z]*\s*\+\s*(.*)")
_TERRITORY_RULES = re.compile(
    r"japan|jpn?\b|korea|territory|日本|日韩|韩国|한국|일본", re.IGNORECASE
)
_AREA_RULES = re.compile(r"chin|cn\b|nz|new|aga|goe|ing|tromp|area|中国|中國", re.IGNORECASE)
_LETTERS = {"resignation": "R", "time": "T", "no answer": "T", "adjudication": ""}
_REASONS = {"R": "resignation", "T": "time", "F": "forfeit"}


def read_rules(value: str) -> str | None:
    """The `rules` option that scores as an `RU` value does, if it names a known rule set."""
    if _TERRITORY_RULES.match(value):
        return "japanese"
    return "chinese" if _AREA_RULES.match(value) else None


def write_move(move: str, size: int) -> str:
    if point := coordinates(move, size):
        return ascii_lowercase[point[0]] + ascii_lowercase[size - 1 - point[1]]
    return ""


def read_move(value: str, size: int) -> str:
    return "pass" if value.lower() in ("", "tt", "pass") else point_name(*_point(value, size))


def read_points(value: str, size: int) -> list[str]:
    """One point, a rectangle such as `aa:cd`, or nothing."""
    corners = [_point(corner, size) for corner in value.split(":", 1) if value]
    if not corners:
        return []
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*corners, strict=True))
    return [point_name(column, row) for column in columns for row in rows]


def _point(value: str, size: int) -> tuple[int, int]:
    steps = [ascii_lowercase[:size].find(letter) for letter in value[:3].lower()]
    if len(steps) != 2 or -1 in steps:
        raise ValueError(f"{quoted(value)} is not a point on {size} lines")
    return steps[0], size - 1 - steps[1]


def write_result(record: Record) -> str:
    if not record.scores or not any(record.scores) or (record.reason or "").startswith("no result"):
        return "Void" if record.reason else "?"
    black, white = record.scores
    if black == white:
        return "0"
    winner, reason = "B" if black > white else "W", record.reason or "adjudication"
    _, counted, margin = reason.partition(f"{winner}+")
    return f"{winner}+{margin.removesuffix(')') if counted else _LETTERS.get(reason, 'F')}"


def read_result(value: str) -> tuple[list[float] | None, str | None]:
    """The scores and the reason that an `RE` value gives."""
    value = plain(value)
    if value.lower() in ("0", "draw", "jigo"):
        return [0.5, 0.5], None
    if not (win := _WIN.fullmatch(value.upper())):
        return None, None
    winner, margin = win.groups()
    reason = f"{winner}+{margin}" if margin[:1].isdecimal() else _REASONS.get(margin[:1])
    return [float(winner == "B"), float(winner == "W")], reason
