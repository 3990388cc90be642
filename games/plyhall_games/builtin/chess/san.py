"""Standard Algebraic Notation (SAN), through python-chess. Moves in UCI never need it."""

import functools
import re
from collections.abc import Iterator

import chess

from plyhall_games.core.errors import AmbiguousMove, IllegalMove, MalformedMove, quoted

_COORDINATES = re.compile(r"([a-h][1-8])[-x ]?([a-h][1-8])=?([nbrq]?)[+#]?")


def to_san(fen: str, uci: str, *, chess960: bool) -> str:
    return _board(fen, chess960).copy(stack=False).san(chess.Move.from_uci(uci))


def to_uci(fen: str, text: str, *, chess960: bool) -> str:
    return find(_board(fen, chess960).copy(stack=False), text).uci()


def find(board: chess.Board, text: str) -> chess.Move:
    """The legal move that `text` names in SAN or by its squares, in any letter case."""
    well_formed = False
    for spelling in _spellings(text):
        try:
            move = board.parse_san(spelling)
        except chess.AmbiguousMoveError:
            raise AmbiguousMove(
                f"{quoted(text)} fits more than one move; add the piece's file or rank"
            ) from None
        except chess.IllegalMoveError:
            well_formed = True
        except chess.InvalidMoveError:
            continue
        else:
            if move:  # Otherwise it is a null move, which only analysis has.
                return move
    if well_formed:
        raise IllegalMove(f"{quoted(text)} is not a legal move{_hint(board, text)}")
    raise MalformedMove(f"{quoted(text)} is not a chess move; write one like e4, Nf3 or g1f3")


@functools.lru_cache(maxsize=64)
def _board(fen: str, chess960: bool) -> chess.Board:
    return chess.Board(fen, chess960=chess960)


def _spellings(text: str) -> Iterator[str]:
    """The spellings to try. As typed comes first, as only case tells the b-pawn from a bishop."""
    text = text.rstrip("!?")
    if squares := _COORDINATES.fullmatch(text.lower()):
        yield "".join(squares.groups())
    yield from (text, text.lower(), text.capitalize(), text.upper())


def _hint(board: chess.Board, text: str) -> str:
    for spelling in _spellings(text + "q"):
        try:
            board.parse_san(spelling)
        except ValueError:
            continue
        return f"; name the new piece, as in {text}=Q"
    return "; the king is in check" if board.is_check() else ""
