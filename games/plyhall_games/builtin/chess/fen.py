"""Reads and writes FEN. Reading refuses whatever compiled code could not safely be given."""

from typing import NamedTuple

from plyhall_games.core.errors import InvalidPosition, quoted

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
PIECE_LETTERS = ".PNBRQK.pnbrqk"
"""Indexed by 7 * side + kind."""
SQUARE_NAMES = tuple(file + rank for rank in "12345678" for file in "abcdefgh")

_SIDE_NAMES = ("White", "Black")
# In the order of their bits: each right's king and rook, and the squares that they must be on.
_CASTLING = {"K": ("KR", 4, 7), "Q": ("KR", 4, 0), "k": ("kr", 60, 63), "q": ("kr", 60, 56)}
_CASTLING_FIELDS = [
    "".join(right for index, right in enumerate(_CASTLING) if rights >> index & 1) or "-"
    for rights in range(16)
]
_GAPS = [("." * length, str(length)) for length in range(8, 0, -1)]
_MAX_COUNTER_DIGITS = 5
_LAST_MOVE_NUMBER = 10**_MAX_COUNTER_DIGITS - 1  # The count stops there, so that it reads back.


class Setup(NamedTuple):
    """A position as FEN gives it."""

    squares: str
    """A letter or a dot for each square, from a1 to h8."""
    side: int
    castling: int
    en_passant: int
    halfmoves: int
    fullmove: int


def format_fen(setup: Setup) -> str:
    placement = "/".join([setup.squares[start : start + 8] for start in range(56, -1, -8)])
    for gap, length in _GAPS:
        placement = placement.replace(gap, length)
    en_passant = SQUARE_NAMES[setup.en_passant] if setup.en_passant else "-"
    turn = f"{'wb'[setup.side]} {_CASTLING_FIELDS[setup.castling]} {en_passant}"
    return f"{placement} {turn} {setup.halfmoves} {min(setup.fullmove, _LAST_MOVE_NUMBER)}"


def parse_fen(text: str) -> Setup:
    """Reads and checks a FEN of four to six fields. Raises `InvalidPosition`."""
    fields = text.split()
    if not 4 <= len(fields) <= 6:
        raise invalid_fen(f"it needs 4 to 6 fields, as in {START!r}, but has {len(fields)}")
    placement, turn, castling, en_passant, halfmoves, fullmove = (
        fields + ["0", "1"][len(fields) - 4 :]
    )
    squares = _parse_placement(placement)
    _check_material(squares)
    if turn.lower() not in ("w", "b"):
        raise invalid_fen(f"the side to move must be w or b, not {quoted(turn)}")
    side = "wb".index(turn.lower())
    return Setup(
        squares,
        side,
        _parse_castling(castling, squares),
        _parse_en_passant(en_passant.lower(), squares, side),
        _parse_counter(halfmoves, "half-move clock"),
        max(1, _parse_counter(fullmove, "move number")),
    )


def invalid_fen(cause: str) -> InvalidPosition:
    return InvalidPosition(f"invalid FEN: {cause}")


def _parse_placement(placement: str) -> str:
    ranks = placement.split("/")
    if len(ranks) != 8:
        raise invalid_fen(f"the board needs 8 ranks, but has {len(ranks)}")
    squares = ""
    for number, rank in enumerate(reversed(ranks), start=1):
        for letter in rank:
            if letter not in "12345678PNBRQKpnbrqk":
                raise invalid_fen(f"{quoted(letter)} on rank {number} is not a piece")
        for gap, length in _GAPS:
            rank = rank.replace(length, gap)
        if len(rank) != 8:
            raise invalid_fen(f"rank {number} needs 8 squares, but has {len(rank)}")
        squares += rank
    return squares


def _check_material(squares: str) -> None:
    if "p" in (squares[:8] + squares[56:]).lower():
        raise invalid_fen("a pawn stands on the first or the last rank")
    for name, letters in zip(_SIDE_NAMES, ("PNBRQK", "pnbrqk"), strict=True):
        pawns, knights, bishops, rooks, queens, kings = map(squares.count, letters)
        if kings != 1:
            raise invalid_fen(f"{name} needs one king, but has {kings}")
        promoted = sum(max(0, extra) for extra in (knights - 2, bishops - 2, rooks - 2, queens - 1))
        if pawns + promoted > 8:
            raise invalid_fen(f"{name} has more than eight pawns and promoted pieces")


def _parse_castling(field: str, squares: str) -> int:
    rights = 0
    for right in "" if field == "-" else field:
        if right not in _CASTLING:
            raise invalid_fen(f"castling rights must be from KQkq, or -, not {quoted(field)}")
        pieces, king, rook = _CASTLING[right]
        if squares[king] + squares[rook] != pieces:
            raise invalid_fen(
                f"castling right {right} needs the king on {SQUARE_NAMES[king]} "
                f"and a rook on {SQUARE_NAMES[rook]}"
            )
        rights |= 1 << list(_CASTLING).index(right)
    return rights


def _parse_en_passant(field: str, squares: str, side: int) -> int:
    if field == "-":
        return 0
    if field not in SQUARE_NAMES:
        raise invalid_fen(f"the en passant field must be a square or -, not {quoted(field)}")
    target = SQUARE_NAMES.index(field)
    rank, step, pawn = (("6", 8, "p"), ("3", -8, "P"))[side]
    passed = [target + step, target, target - step]
    if field[1] != rank or [squares[square] for square in passed] != [".", ".", pawn]:
        raise invalid_fen(f"no pawn has just passed the en passant square {field}")
    return target


def _parse_counter(field: str, name: str) -> int:
    if not (field.isascii() and field.isdigit() and len(field) <= _MAX_COUNTER_DIGITS):
        raise invalid_fen(f"the {name} must be a number from 0 to 99999, not {quoted(field)}")
    return int(field)
