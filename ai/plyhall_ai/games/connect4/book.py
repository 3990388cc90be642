"""The opening book: a winning move for the first seat wherever the solver would be slow.

`ai/training/connect4/book.py` computes it. The file is sorted 64-bit words, little-endian: a
position's key, then three bits for the column. Of a position and its mirror image, only the one
with the lower key is kept.
"""

import functools
import struct
from pathlib import Path

BOOK_FILE = Path(__file__).with_name("book.bin")
BOOK_ENTRY = struct.Struct("<Q")
_LAST_COLUMN = 6


def book_move(played: bytes) -> int | None:
    """The book's column, from 0, after the columns `played`, which are as in `b"4453"`."""
    key, is_mirrored = book_key(played)
    column = _shipped_book().get(key)
    return None if column is None else oriented(column, is_mirrored)


def book_key(played: bytes) -> tuple[int, bool]:
    """The key, and whether it is that of the mirror image."""
    columns = [1] * (_LAST_COLUMN + 1)  # A leading 1, then a bit for each stone.
    for ply, digit in enumerate(played):
        columns[digit - ord("1")] = columns[digit - ord("1")] << 1 | ply & 1
    key, image = (
        sum(stones << 7 * index for index, stones in enumerate(order))
        for order in (columns, columns[::-1])
    )
    return min(key, image), image < key


def oriented(column: int, is_mirrored: bool) -> int:
    return _LAST_COLUMN - column if is_mirrored else column


def read_book(path: Path) -> dict[int, int]:
    return {word >> 3: word & 7 for (word,) in BOOK_ENTRY.iter_unpack(path.read_bytes())}


@functools.cache
def _shipped_book() -> dict[int, int]:
    return read_book(BOOK_FILE)
