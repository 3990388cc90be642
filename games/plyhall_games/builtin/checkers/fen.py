"""PDN's FEN: who moves, then each side's squares, as in `W:W18,K22:B1-4,K12`.

Compiled code makes no checks of its own, so `parse_fen` must refuse every impossible setup.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from plyhall_games.core.errors import InvalidPosition, quoted
from plyhall_games.core.typography import plain

START = "B:W21-32:B1-12"
SIDES = ("Black", "White")

_LETTERS = ("B", "W")
_MAX_PIECES = 12
_MAX_TEXT_LENGTH = 400
_CROWNING_ROWS = (range(29, 33), range(1, 5))
_SQUARES = re.compile(r"(K?)([0-9]{1,3})(?:-([0-9]{1,3}))?")
_COUNTER = re.compile(r"([HF])([0-9]{1,4})")


class Setup(NamedTuple):
    """A position as FEN gives it."""

    pieces: tuple[Sequence[int], Sequence[int]]
    """The squares of Black's men and kings, and of White's."""
    kings: Sequence[int]
    side: int
    quiet_plies: int


def parse_fen(text: str) -> Setup:
    """Reads and checks a FEN. Raises `InvalidPosition`."""
    if len(text) > _MAX_TEXT_LENGTH:
        raise _invalid(f"it is over {_MAX_TEXT_LENGTH} characters long")
    mover, *fields = "".join(plain(text).upper().split()).strip('"').removesuffix(".").split(":")
    counters = {found[1]: int(found[2]) for found in map(_COUNTER.fullmatch, fields) if found}
    piece_lists = sorted(field for field in fields if not _COUNTER.fullmatch(field))
    if mover not in _LETTERS or tuple(piece_list[:1] for piece_list in piece_lists) != _LETTERS:
        raise _invalid(f"write who moves and then each side's squares, like {START}")
    black, white = (
        list(_pieces(side, piece_list[1:])) for side, piece_list in enumerate(piece_lists)
    )
    squares = [square for square, _ in black + white]
    if len(set(squares)) < len(squares):
        raise _invalid(f"square {max(squares, key=squares.count)} is named twice")
    side = _LETTERS.index(mover)
    if not (white, black)[side]:
        raise _invalid(f"{SIDES[1 - side]} has just moved, and so must have a piece")
    return Setup(
        (squares[: len(black)], squares[len(black) :]),
        [square for square, is_king in black + white if is_king],
        side,
        counters.get("H", 0),
    )


def format_fen(setup: Setup) -> str:
    black, white = (
        ",".join([f"K{square}" if square in setup.kings else str(square) for square in squares])
        for squares in setup.pieces
    )
    count = f":H{setup.quiet_plies}" if setup.quiet_plies else ""
    return f"{_LETTERS[setup.side]}:W{white}:B{black}{count}"


def _pieces(side: int, text: str) -> Iterator[tuple[int, bool]]:
    count = 0
    for item in filter(None, text.split(",")):
        if not (found := _SQUARES.fullmatch(item)):
            raise _invalid(f"{quoted(item)} is not a square, such as 14 or K14")
        first, last, is_king = int(found[2]), int(found[3] or found[2]), bool(found[1])
        if not 1 <= first <= last <= 32:
            raise _invalid(f"{quoted(item)} is not among the squares, which run from 1 to 32")
        for square in range(first, last + 1):
            if (count := count + 1) > _MAX_PIECES:
                raise _invalid(f"{SIDES[side]} has more than {_MAX_PIECES} pieces")
            # Published problems sometimes leave the K off a piece on its crowning row.
            yield square, is_king or square in _CROWNING_ROWS[side]


def _invalid(cause: str) -> InvalidPosition:
    return InvalidPosition(f"invalid checkers FEN: {cause}")
