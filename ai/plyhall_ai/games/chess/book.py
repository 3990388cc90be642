"""The opening book of limited strengths, which `ai/training/chess/book.py` computes.

Each line of the file is a position, and then its moves, each with a weight and a score.
"""

from functools import cache
from pathlib import Path

from plyhall_ai.games.game_ai import BookMove

BOOK_FILE = Path(__file__).with_name("book.txt")
MAX_PLIES = 16


def position_key(fen: str) -> str:
    """The FEN without its move counters, so that transpositions share an entry."""
    return fen.rsplit(maxsplit=2)[0]


def book_moves(fen: str) -> list[BookMove]:
    entry = read_book().get(position_key(fen))
    fields = map(str.split, entry.split(",")) if entry else ()
    return [BookMove(move, int(weight), int(score)) for move, weight, score in fields]


@cache
def read_book() -> dict[str, str]:
    lines = (line.partition(": ") for line in BOOK_FILE.read_text().splitlines())
    return {key: entry for key, _, entry in lines}
