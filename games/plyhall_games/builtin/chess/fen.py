"""Reads and writes FEN. Reading refuses whatever compiled code could not safely be given.

Castling rights are read as X-FEN (`KQkq` for the outermost rooks, or a rook's file) and as
Shredder-FEN (always the file). They are written as X-FEN, which is plain FEN in standard chess.
"""

from typing import NamedTuple

from plyhall_games.builtin.chess.chess960 import CHESS960_SPEC
from plyhall_games.core.errors import InvalidPosition, quoted
from plyhall_games.core.typography import plain

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
PIECE_LETTERS = ".PNBRQK.pnbrqk"
"""Indexed by 7 * side + kind."""
SQUARE_NAMES = tuple(file + rank for rank in "12345678" for file in "abcdefgh")

_SIDE_NAMES = ("White", "Black")
_RIGHTS = "KQkq"  # In the order of their bits.
_STANDARD_ROOKS = (7, 0, 63, 56)
_FILE_LETTERS = ("ABCDEFGH", "abcdefgh")
_RIGHT_LETTERS = _RIGHTS + "".join(_FILE_LETTERS)
_GAPS = [("." * length, str(length)) for length in range(8, 0, -1)]
_MAX_COUNTER_DIGITS = 5
_LAST_MOVE_NUMBER = 10**_MAX_COUNTER_DIGITS - 1  # The count stops there, so that it reads back.


class Setup(NamedTuple):
    """A position as FEN gives it."""

    squares: str
    """A letter or a dot for each square, from a1 to h8."""
    side: int
    castling_rooks: dict[int, int]
    """The rook's square for each right that is held, by the right's index in `KQkq`."""
    en_passant: int
    halfmoves: int
    fullmove: int
    is_chess960: bool


def format_fen(setup: Setup) -> str:
    placement = "/".join([setup.squares[start : start + 8] for start in range(56, -1, -8)])
    for gap, length in _GAPS:
        placement = placement.replace(gap, length)
    en_passant = SQUARE_NAMES[setup.en_passant] if setup.en_passant else "-"
    turn = f"{'wb'[setup.side]} {_format_castling(setup)} {en_passant}"
    return f"{placement} {turn} {setup.halfmoves} {min(setup.fullmove, _LAST_MOVE_NUMBER)}"


def parse_fen(text: str, *, chess960: bool = False) -> Setup:
    """Reads and checks a FEN of four to six fields. Raises `InvalidPosition`."""
    fields = plain(text).split()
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
        _parse_castling(castling, squares, chess960),
        _parse_en_passant(en_passant.lower(), squares, side),
        _parse_counter(halfmoves, "half-move clock"),
        max(1, _parse_counter(fullmove, "move number")),
        chess960,
    )


def without_stale_rights(text: str, *, chess960: bool = False) -> str:
    """A FEN without the castling and en passant rights that its board contradicts.

    Published files often keep them. Fields that are left out are filled in, and any other fault is
    left for `parse_fen` to report, or raised as `InvalidPosition`.
    """
    fields = plain(text).split()
    if not fields:
        return text
    placement, turn, castling, en_passant, *counters = fields + ["w", "-", "-"][len(fields) - 1 :]
    squares = _parse_placement(placement)
    _check_material(squares)
    if not castling.strip(_RIGHT_LETTERS):
        held = (letter for letter in castling if _may_hold(letter, squares, chess960))
        castling = "".join(held) or "-"
    if en_passant in SQUARE_NAMES and not _was_passed(en_passant, squares, turn.lower() == "b"):
        en_passant = "-"
    return " ".join([placement, turn, castling, en_passant, *counters])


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


def _format_castling(setup: Setup) -> str:
    field = ""
    for right, rook in sorted(setup.castling_rooks.items()):
        if rook == _STANDARD_ROOKS[right] or rook == _rooks_for(right, setup.squares)[0]:
            field += _RIGHTS[right]
        else:
            field += _FILE_LETTERS[right // 2][rook % 8]
    return field or "-"


def _parse_castling(field: str, squares: str, chess960: bool) -> dict[int, int]:
    rooks: dict[int, int] = {}
    for letter in "" if field == "-" else field:
        if letter not in _RIGHT_LETTERS:
            raise invalid_fen(
                f"castling rights must be from KQkq, or rooks' files, or -, not {quoted(field)}"
            )
        right, rook = _parse_right(letter, squares)
        king = 56 * (right // 2) + 4
        if not chess960 and not _may_hold(letter, squares, chess960):
            hint = "" if rook is None else f"; for Chess960, name the game {CHESS960_SPEC}"
            raise invalid_fen(
                f"castling right {letter} needs the king on {SQUARE_NAMES[king]} "
                f"and a rook on {SQUARE_NAMES[_STANDARD_ROOKS[right]]}{hint}"
            )
        if rook is None:
            raise invalid_fen(
                f"castling right {letter} needs the king and that rook on rank {king // 8 + 1}"
            )
        if rooks.setdefault(right, rook) != rook:
            raise invalid_fen(f"castling rights {quoted(field)} name two rooks on one wing")
    return rooks


def _may_hold(letter: str, squares: str, chess960: bool) -> bool:
    """Whether the king and the rook stand where this castling right needs them."""
    right, rook = _parse_right(letter, squares)
    if chess960:
        return rook is not None
    side = right // 2
    return rook == _STANDARD_ROOKS[right] and squares[56 * side + 4] == "Kk"[side]


def _parse_right(letter: str, squares: str) -> tuple[int, int | None]:
    """The right that a letter names, and its rook's square if king and rook are in place."""
    if letter in _RIGHTS:
        right = _RIGHTS.index(letter)
        return right, next(iter(_rooks_for(right, squares)), None)
    side = int(letter.islower())
    rook = 56 * side + _FILE_LETTERS[side].index(letter)
    right = 2 * side + (rook % 8 < squares.index("Kk"[side]) % 8)
    return right, rook if rook in _rooks_for(right, squares) else None


def _rooks_for(right: int, squares: str) -> list[int]:
    """The squares of the rooks that could hold a right, the outermost first."""
    side, corner = right // 2, _STANDARD_ROOKS[right]
    king = squares.index("Kk"[side])
    if king // 8 != corner // 8:
        return []
    wing = range(corner, king, 1 if right % 2 else -1)
    return [square for square in wing if squares[square] == "Rr"[side]]


def _parse_en_passant(field: str, squares: str, side: int) -> int:
    if field == "-":
        return 0
    if field not in SQUARE_NAMES:
        raise invalid_fen(f"the en passant field must be a square or -, not {quoted(field)}")
    if not _was_passed(field, squares, side):
        raise invalid_fen(f"no pawn has just passed the en passant square {field}")
    return SQUARE_NAMES.index(field)


def _was_passed(name: str, squares: str, side: int) -> bool:
    """Whether a pawn of the side that is not to move can just have passed this square."""
    target = SQUARE_NAMES.index(name)
    rank, step, pawn = (("6", 8, "p"), ("3", -8, "P"))[side]
    passed = [target + step, target, target - step]
    return name[1] == rank and [squares[square] for square in passed] == [".", ".", pawn]


def _parse_counter(field: str, name: str) -> int:
    if not (field.isascii() and field.isdigit() and len(field) <= _MAX_COUNTER_DIGITS):
        raise invalid_fen(f"the {name} must be a number from 0 to 99999, not {quoted(field)}")
    return int(field)
