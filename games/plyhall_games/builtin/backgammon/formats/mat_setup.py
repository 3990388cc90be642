"""The `Set Pos` line, by which a .mat file begins a game from another position.

It has a letter for each of the left player's points 0 to 25, where 0 is the other's bar: `A` to `O`
count the left player's checkers, and `a` to `o` the other's.
"""

import re

from plyhall_games.builtin.backgammon.position_id import read_position, write_position
from plyhall_games.builtin.backgammon.state import BAR, CHECKERS, State
from plyhall_games.core.errors import InvalidPosition

SETUP_LINE = re.compile(r";\s*set pos\s*=\s*(\S*)", re.IGNORECASE)
POSITION_LINE = re.compile(r";\s*position\s*=\s*(\S*)", re.IGNORECASE)
"""Our own addition, which gives the whole position, as `Set Pos` leaves out the cube."""

_LETTERS = "onmlkjihgfedcba-ABCDEFGHIJKLMNO"
_LAYOUT = re.compile(r"[a-o-][a-oA-O-]{24}[A-O-](?:/.*)?")


def setup_line(left: bytes, right: bytes) -> str:
    counts = [
        -right[BAR],
        *(left[point] - right[BAR - point] for point in range(1, BAR)),
        left[BAR],
    ]
    return f"; Set Pos={''.join(_LETTERS[CHECKERS + count] for count in counts)}/0"


def read_setup(layout: str, first_seat: int) -> State:
    """The state that a layout gives, with the left player as White. Raises `InvalidPosition`."""
    if not _LAYOUT.fullmatch(layout):
        raise InvalidPosition("Set Pos needs a letter or a dash for each of 26 places")
    counts = [_LETTERS.index(letter) - CHECKERS for letter in layout[: BAR + 1]]
    left = [max(count, 0) for count in counts[1:]]
    right = [max(-count, 0) for count in reversed(counts[:BAR])]
    return checked_setup(left, right, first_seat)


def checked_setup(white: list[int], black: list[int], first_seat: int) -> State:
    """The state with these checkers on each side's points and bar. Raises `InvalidPosition`."""
    if max(sum(white), sum(black)) > CHECKERS:
        raise InvalidPosition(f"the position gives a side more than {CHECKERS} checkers")
    sides = [bytes([CHECKERS - sum(side), *side]) for side in (white, black)]
    return read_position(
        write_position(State(sides[first_seat], sides[1 - first_seat], first_seat))
    )
