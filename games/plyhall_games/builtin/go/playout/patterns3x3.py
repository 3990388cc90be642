"""The 3x3 patterns in which the middle point is urgent, for either colour."""

from typing import Any

import cython
from cython import int as i32

# X and O are stones, x is anything but X, o anything but O, # the edge and ? anything at all.
# Each shape also counts turned, mirrored, and with the colours swapped.
_PATTERNS = {
    "bend round the head of a stone": "XOX ... ???",
    "bend where no cut follows": "XO. ... ?.?",
    "turn round a stone that is pushed against": "XO? X.. x.?",
    "block a shoulder hit": ".O. X.. ...",
    "cut a diagonal that nothing guards": "XO? O.o ?o?",
    "cut or join after a peep": "XO? O.X ???",
    "wedge between two stones": "?X? O.O ooo",
    "cut a knight's move": "OX? o.O ???",
    "chase along the edge": "X.? O.? ###",
    "block a cut at the edge": "OX? X.O ###",
    "block a link at the edge": "?X? x.O ###",
    "descend to the edge": "?XO x.x ###",
    "cut at the edge": "?OX X.O ###",
}

# A bit for each colour that a letter allows: empty, black, white and edge.
_ALLOWED = {".": 1, "X": 2, "O": 4, "#": 8, "x": 13, "o": 11, "?": 15}
# Where each of a board's eight directions lies from the middle.
_STEPS = ((0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1))

_IS_GOOD = cython.declare(cython.uchar[65536])


def pattern_table() -> Any:
    """A flag for each value of a point's `around`."""
    return _IS_GOOD


@cython.cfunc
def _mark_matches(allowed: cython.p_int, direction: i32, around: i32) -> cython.void:
    if direction == 8:
        _IS_GOOD[around] = True
        return
    colour: i32
    for colour in range(4):
        if allowed[direction] >> colour & 1:
            _mark_matches(allowed, direction + 1, around | colour << 2 * direction)


def _fill_table() -> None:
    allowed = cython.declare(cython.int[8])
    swap = str.maketrans("XOxo", "OXox")
    for rows in [each.split() for s in _PATTERNS.values() for each in (s, s.translate(swap))]:
        for symmetry in range(8):
            for direction, (across, down) in enumerate(_STEPS):
                column, row = (down, across) if symmetry & 4 else (across, down)
                column, row = -column if symmetry & 1 else column, -row if symmetry & 2 else row
                allowed[direction] = _ALLOWED[rows[1 + row][1 + column]]
            _mark_matches(allowed, 0, 0)


_fill_table()
