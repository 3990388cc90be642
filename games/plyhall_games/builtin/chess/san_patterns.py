"""What the text of a chess move says, before any position is consulted.

It takes Standard Algebraic Notation (SAN), long algebraic notation and UCI, as people type them
and as books print them: in any letter case, with figurines, and with any kind of dash.
"""

import functools
import re
from typing import NamedTuple

from plyhall_games.builtin.chess.fen import PIECE_LETTERS, SQUARE_NAMES
from plyhall_games.core.typography import plain

ANY = -1
MAX_MOVE_LENGTH = 32

_PAWN, _KING = PIECE_LETTERS.index("P"), PIECE_LETTERS.index("K")
_FIGURINES = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟", "KQRBNP" * 2)
_SUFFIX = r"[+#†‡]{0,2} ?(?:e\.? ?p\.?)?[+#†‡]{0,2}[!?]*"
_CASTLING = re.compile(rf"[O0o](?: - |-?)[O0o]((?: - |-?)[O0o])? ?{_SUFFIX}")
_PROMOTION = r"(?: ?[=/]? ?([NBRQKnbrqk])|\(([NBRQKnbrqk])\))?"
_MOVE = re.compile(
    rf"(?:([PNBRQK]) ?)?([a-h])?([1-8])?[-x: ]?([a-h][1-8]):?{_PROMOTION} ?{_SUFFIX}"
)
_UCI = re.compile("[a-h][1-8][-x: ]?[a-h][1-8]")


class Pattern(NamedTuple):
    """What a move must be like to fit a text. A field that the text leaves open is `ANY`."""

    kind: int
    origin_file: int
    origin_rank: int
    target: int
    promotion: int = 0
    castling_file: int = 0
    """For `O-O` and `O-O-O`, the file on which the king ends. Otherwise 0."""


@functools.lru_cache(maxsize=8192)
def patterns(text: str) -> tuple[Pattern, ...]:
    """The ways to read a text, the likeliest first; none if it is not a move.

    As typed comes before other letter cases, since only case tells the b-pawn from a bishop.
    """
    text = plain(text).translate(_FIGURINES)
    if castling := _CASTLING.fullmatch(text):
        return (Pattern(_KING, ANY, ANY, ANY, castling_file=2 if castling[1] else 6),)
    # `b1d2` is a move from b1, or else illegal. It must not become a bishop's `B1d2`.
    spellings = (text,) if _UCI.match(text) else (text, text.lower(), text.capitalize())
    found = [_pattern(match) for match in map(_MOVE.fullmatch, spellings) if match]
    return tuple(dict.fromkeys(found))


def _pattern(match: re.Match[str]) -> Pattern:
    piece, file, rank, target, promotion = *match.group(1, 2, 3, 4), match[5] or match[6]
    kind = PIECE_LETTERS.index(piece) if piece else ANY if file and rank else _PAWN
    if kind == _PAWN:
        file = file or target[0]  # A pawn's capture names its file.
    return Pattern(
        kind,
        "abcdefgh".index(file) if file else ANY,
        int(rank) - 1 if rank else ANY,
        SQUARE_NAMES.index(target),
        PIECE_LETTERS.index(promotion.upper()) if promotion else 0,
    )
