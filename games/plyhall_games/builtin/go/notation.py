"""Points and positions as text.

A position is the rows from the top, the side to move, the points that superko forbids it, and the
phase: `9/9/2X6/9/4O4/9/9/9/9 b - play`. The last two may be left out.
"""

import functools
import re
from enum import IntEnum
from typing import NamedTuple

from plyhall_games.core.errors import InvalidPosition, quoted

COLUMN_NAMES = "ABCDEFGHJKLMNOPQRST"
"""By custom there is no I."""
SIZES = (9, 13, 19)

_POINT = re.compile(rf"([{COLUMN_NAMES}])([1-9][0-9]?)")
_RUN = re.compile(r"[0-9]{1,2}")


class Phase(IntEnum):
    """The stage of a game, from play through agreeing on dead stones to its end."""

    PLAY = 0
    PASSED = 1
    PROPOSED = 2
    """Both have passed, and dead stones are proposed."""
    ACCEPTED = 3
    """One player has accepted the proposal."""
    RESUMED = 4
    """No stone has been played since the proposal was turned down."""
    REPASSED = 5
    AGREED = 6
    """Both have accepted. This phase and the next two end the game."""
    DISPUTED = 7
    LIMIT = 8

    @property
    def is_review(self) -> bool:
        return self in (Phase.PROPOSED, Phase.ACCEPTED)

    @property
    def is_disputed(self) -> bool:
        """Whether passing leads to a count in which every stone is alive."""
        return self in (Phase.RESUMED, Phase.REPASSED, Phase.DISPUTED)

    @property
    def is_over(self) -> bool:
        return self >= Phase.AGREED


class Setup(NamedTuple):
    """A position as its text gives it."""

    size: int
    stones: str
    """`X`, `O` or `.` for each point, row by row from A1."""
    seat: int = 0
    forbidden: tuple[str, ...] = ()
    phase: Phase = Phase.PLAY

    def points_of(self, letter: str) -> list[str]:
        names = point_names(self.size)
        return [name for name, stone in zip(names, self.stones, strict=True) if stone == letter]


def point_name(column: int, row: int) -> str:
    """A point's name, such as `D4`. Row 0 is the lowest."""
    return f"{COLUMN_NAMES[column]}{row + 1}"


@functools.cache
def point_names(size: int) -> tuple[str, ...]:
    return tuple(point_name(column, row) for row in range(size) for column in range(size))


def coordinates(name: str, size: int) -> tuple[int, int] | None:
    """The column and the row, if `name` is a point of this board."""
    if match := _POINT.fullmatch(name.upper()):
        column, row = COLUMN_NAMES.index(match[1]), int(match[2]) - 1
        if column < size and row < size:
            return column, row
    return None


def handicap_points(size: int, stones: int) -> list[str]:
    """Where GTP's fixed handicap puts from 2 to 9 stones."""
    low, middle = 2 if size < 13 else 3, size // 2
    high = size - 1 - low
    corners = [(low, low), (high, high), (low, high), (high, low)]
    sides = [(low, middle), (high, middle), (middle, low), (middle, high)]
    has_centre = stones > 4 and stones % 2 == 1
    points = (corners + sides)[: stones - has_centre] + [(middle, middle)] * has_centre
    return [point_name(*point) for point in points]


def format_position(setup: Setup) -> str:
    size = setup.size
    rows = "/".join(setup.stones[row * size :][:size] for row in reversed(range(size)))
    rows = re.sub(r"\.+", lambda run: str(len(run[0])), rows)
    forbidden = ",".join(setup.forbidden) or "-"
    return f"{rows} {'bw'[setup.seat]} {forbidden} {setup.phase.name.lower()}"


def parse_position(text: str, size: int) -> Setup:
    fields = text.upper().split()
    if not 2 <= len(fields) <= 4 or len(text) > 4 * size * size:
        raise invalid_position(f"write it like {format_position(Setup(size, '.' * size * size))}")
    picture, side, forbidden, phase = fields + ["-", "PLAY"][len(fields) - 2 :]
    rows = _RUN.sub(lambda run: "." * int(run[0]), picture).split("/")
    if len(rows) != size or any(len(row) != size for row in rows):
        raise invalid_position(f"it needs {size} rows of {size} points, or another size= option")
    if set("".join(rows)) - set("XO."):
        raise invalid_position("a row holds X for Black, O for White and numbers for empty points")
    if side not in ("B", "W"):
        raise invalid_position("the side to move is b or w")
    points = () if forbidden == "-" else tuple(dict.fromkeys(forbidden.split(",")))
    if strays := [name for name in points if coordinates(name, size) is None]:
        raise invalid_position(f"{quoted(strays[0])} is not a point")
    if phase not in Phase.__members__:
        raise invalid_position(f"the phase is one of {', '.join(Phase.__members__).lower()}")
    return Setup(size, "".join(reversed(rows)), "BW".index(side), points, Phase[phase])


def invalid_position(cause: str) -> InvalidPosition:
    return InvalidPosition(f"not a Go position: {cause}")
