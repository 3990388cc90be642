"""Points and positions as text.

A position is the rows from the top, the side to move, the points that superko forbids it, and the
phase: `9/9/2X6/9/4O4/9/9/9/9 b - play`. The last two may be left out. Named fields such as
`dead=B7,H3` or `prisoners=4,1` follow where they apply.
"""

import functools
import re
from enum import IntEnum
from typing import NamedTuple

from plyhall_games.core.errors import InvalidPosition, quoted

COLUMN_NAMES = "ABCDEFGHJKLMNOPQRST"
"""By custom there is no I."""
SIZES = range(5, 20)
MAX_HANDICAP = 9
WORDS = ("pass", "accept", "resume")
MARKS = ("dead", "alive")
RESUMES_TO_PLAY_OUT = 2

_POINT = re.compile(rf"([{COLUMN_NAMES}])([1-9][0-9]?)")
_RUN = re.compile(r"[0-9]{1,2}")
_COUNT = re.compile(r"[0-9]{1,4}")
_NAMED_FIELDS = ("DEAD", "PRISONERS", "MARKS", "RESUMES", "PLACE")


class Phase(IntEnum):
    """The stage of a game, from play through agreeing on dead stones to its end."""

    PLAY = 0
    PASSED = 1
    PROPOSED = 2
    """Both have passed, and neither has accepted the stones that are marked dead."""
    ACCEPTED = 3
    """The mover's opponent has accepted the marks."""
    RESUMED = 4
    """No stone has been played since the count was refused."""
    REPASSED = 5
    AGREED = 6
    """Both have accepted. This phase and those after it end the game."""
    DISPUTED = 7
    LIMIT = 8
    NO_RESULT = 9
    """A cycle under Japanese rules."""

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

    @property
    def is_counted(self) -> bool:
        return self.is_review or (self.is_over and self != Phase.NO_RESULT)


class Setup(NamedTuple):
    """A position as its text gives it."""

    size: int
    stones: str
    """`X`, `O` or `.` for each point, row by row from A1."""
    seat: int = 0
    forbidden: tuple[str, ...] = ()
    phase: Phase = Phase.PLAY
    dead: tuple[str, ...] | None = None
    """The stones marked dead, once a player has changed the first marks of this count."""
    prisoners: tuple[int, int] = (0, 0)
    """How many stones each seat has captured."""
    marks_made: tuple[int, int] = (0, 0)
    resumes: int = 0
    """How many counts have been refused under Japanese rules, up to `RESUMES_TO_PLAY_OUT`."""
    to_place: int = 0
    """The handicap stones that Black has yet to place."""

    @property
    def marks_left(self) -> int:
        """The mover's. Each seat has one for each point in a game, so that marking must end."""
        return self.size**2 - self.marks_made[self.seat]

    @property
    def may_mark(self) -> bool:
        return self.marks_left > 0

    @property
    def is_played_out(self) -> bool:
        """Whether each stone earns a prisoner, which makes it free to capture dead stones."""
        return self.resumes >= RESUMES_TO_PLAY_OUT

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


def spelt(move: str) -> str:
    """A move in the usual letter case and spacing."""
    first, *rest = move.split() or [""]
    first = first.lower() if first.lower() in (*WORDS, *MARKS) else first.upper()
    return " ".join([first, *map(str.upper, rest)])


def max_fixed_handicap(size: int) -> int:
    """As in GTP: a board with no centre, or a crowded one, has only its corners."""
    return 0 if size < 7 else 4 if size == 7 or size % 2 == 0 else MAX_HANDICAP


def star_points(size: int) -> list[str]:
    if size < 7:
        return [point_name(2, 2)] if size % 2 else []
    return handicap_points(size, 4 if size % 2 == 0 else 5 if size < 15 else 9)


def handicap_points(size: int, stones: int) -> list[str]:
    """Where GTP's fixed handicap puts from 2 to 9 stones."""
    low, middle = 2 if size < 13 else 3, size // 2
    high = size - 1 - low
    corners = [(low, low), (high, high), (low, high), (high, low)]
    sides = [(low, middle), (high, middle), (middle, low), (middle, high)]
    has_centre = stones > 4 and stones % 2 == 1
    points = (corners + sides)[: stones - has_centre] + [(middle, middle)] * has_centre
    return [point_name(*point) for point in points]


def format_position(setup: Setup, *, with_prisoners: bool = False) -> str:
    size = setup.size
    rows = "/".join(setup.stones[row * size :][:size] for row in reversed(range(size)))
    rows = re.sub(r"\.+", lambda run: str(len(run[0])), rows)
    fields = [rows, "bw"[setup.seat], ",".join(setup.forbidden) or "-", setup.phase.name.lower()]
    if setup.dead is not None:
        fields.append(f"dead={','.join(setup.dead) or '-'}")
    if with_prisoners and any(setup.prisoners):
        fields.append("prisoners={},{}".format(*setup.prisoners))
    if any(setup.marks_made):
        fields.append("marks={},{}".format(*setup.marks_made))
    if setup.resumes:
        fields.append(f"resumes={setup.resumes}")
    if setup.to_place:
        fields.append(f"place={setup.to_place}")
    return " ".join(fields)


def parse_position(text: str, size: int) -> Setup:
    words = text.upper().split()
    fields = [word for word in words if "=" not in word]
    if not 2 <= len(fields) <= 4 or len(text) > 8 * size * size + 100:
        raise invalid_position(f"write it like {format_position(Setup(size, '.' * size * size))}")
    picture, side, forbidden, phase = fields + ["-", "PLAY"][len(fields) - 2 :]
    rows = _RUN.sub(lambda run: "." * int(run[0]), picture).split("/")
    if len(rows) != size or any(len(row) != size for row in rows):
        raise invalid_position(f"it needs {size} rows of {size} points, or another size= option")
    if set("".join(rows)) - set("XO."):
        raise invalid_position("a row holds X for Black, O for White and numbers for empty points")
    if side not in ("B", "W"):
        raise invalid_position("the side to move is b or w")
    points = _points(forbidden, size)
    if phase not in Phase.__members__:
        raise invalid_position(f"the phase is one of {', '.join(Phase.__members__).lower()}")
    setup = Setup(size, "".join(reversed(rows)), "BW".index(side), points, Phase[phase])
    return _with_named_fields(setup, dict(word.split("=", 1) for word in words if "=" in word))


def _with_named_fields(setup: Setup, named: dict[str, str]) -> Setup:
    if strays := [name for name in named if name not in _NAMED_FIELDS]:
        known = ", ".join(_NAMED_FIELDS).lower()
        raise invalid_position(f"it has no field {quoted(strays[0].lower())}, only {known}")

    def counts(name: str, length: int, most: int) -> list[int]:
        texts = named[name].split(",") if name in named else ["0"] * length
        if len(texts) != length or not all(_COUNT.fullmatch(n) and int(n) <= most for n in texts):
            what = "a number" if length == 1 else "Black's and White's numbers, each"
            raise invalid_position(f"{name.lower()}= takes {what} from 0 to {most}")
        return list(map(int, texts))

    prisoners, marks = counts("PRISONERS", 2, 9999), counts("MARKS", 2, setup.size**2)
    setup = setup._replace(
        dead=_points(named["DEAD"], setup.size) if "DEAD" in named else None,
        prisoners=(prisoners[0], prisoners[1]),
        marks_made=(marks[0], marks[1]),
        resumes=counts("RESUMES", 1, RESUMES_TO_PLAY_OUT)[0],
        to_place=counts("PLACE", 1, MAX_HANDICAP)[0],
    )
    if setup.dead is not None and not (setup.phase.is_review or setup.phase == Phase.AGREED):
        raise invalid_position("dead= needs the phase proposed, accepted or agreed")
    if vacant := set(setup.dead or ()).intersection(setup.points_of(".")):
        raise invalid_position(f"there is no stone on {min(vacant)} to be dead")
    is_opening = setup.seat == 0 and setup.phase == Phase.PLAY and "O" not in setup.stones
    has_room = setup.stones.count(".") > setup.to_place
    if setup.to_place and not (is_opening and has_room and not setup.forbidden):
        raise invalid_position("place= needs Black to move, room, and no white stone or ko")
    return setup


def _points(text: str, size: int) -> tuple[str, ...]:
    points = () if text == "-" else tuple(dict.fromkeys(text.split(",")))
    if strays := [name for name in points if coordinates(name, size) is None]:
        raise invalid_position(f"{quoted(strays[0])} is not a point")
    return points


def invalid_position(cause: str) -> InvalidPosition:
    return InvalidPosition(f"not a Go position: {cause}")
