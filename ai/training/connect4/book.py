"""Computes the connect four book: `python ai/training/connect4/book.py`.

It follows one winning move at each of the first seat's turns, and every reply. A line ends where
a solver with an empty table finds the win within `EASY_NODES`, as it then will in a game.
Interrupted, it keeps the moves that it has proven in `--progress`, and goes on from them.
"""

import argparse
import sys
import time
from pathlib import Path

from plyhall_ai.core.control import SearchControl
from plyhall_ai.games.connect4.book import BOOK_ENTRY, BOOK_FILE, book_key, oriented, read_book
from plyhall_ai.games.connect4.solver import Solver, SolveTimeout
from plyhall_games.builtin.connect4.position import Connect4Position

EASY_NODES = 100_000
"""About a fiftieth of what a second allows, which leaves room for a slow or busy machine."""
_SMALL_TABLE = 8 * 2**20


class BookBuilder:
    """Walks the first seat's winning strategy, and keeps the moves that are slow to prove."""

    def __init__(self, table_bytes: int, proven: dict[int, int]) -> None:
        self.solver = Solver(table_bytes)
        self.proven = proven
        self.book: dict[int, int] = {}
        self.seen: set[int] = set()

    def cover(self, played: bytes) -> None:
        """Makes sure of the win from here, with the first seat to move."""
        key, is_mirrored = book_key(played)
        if key in self.seen:
            return
        self.seen.add(key)
        if key not in self.proven:
            if is_easy(played) and is_easy(mirror_image(played)):
                return
            column = self.solver.move_reaching(Connect4Position(played), 1)
            assert column is not None, f"{played!r} is not won"
            self.proven[key] = oriented(column, is_mirrored)
        self.book[key] = self.proven[key]
        played += b"%d" % (oriented(self.book[key], is_mirrored) + 1)
        if len(played) <= 5:
            progress = f"{len(self.book)} in the book, {len(self.seen)} seen"
            print(f"{played.decode():5} {progress}, {time.process_time():.0f} s", file=sys.stderr)
        for reply in b"4352617":
            if played.count(reply) < 6:
                self.cover(played + bytes([reply]))


def is_easy(played: bytes) -> bool:
    solver = Solver(_SMALL_TABLE)
    solver.allow(SearchControl(), nodes=EASY_NODES)
    try:
        column = solver.move_reaching(Connect4Position(played), 1)
    except SolveTimeout:
        return False
    assert column is not None, f"{played!r} is not won"
    return True


def mirror_image(played: bytes) -> bytes:
    """The mirrored position. Equal moves are tried from the left, so it may be harder to solve."""
    return played.translate(bytes.maketrans(b"1234567", b"7654321"))


def write_book(path: Path, columns: dict[int, int]) -> None:
    path.write_bytes(b"".join(BOOK_ENTRY.pack(key << 3 | columns[key]) for key in sorted(columns)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table-mb", type=int, default=512)
    parser.add_argument("--progress", type=Path, default=Path("build/connect4-progress.bin"))
    options = parser.parse_args()
    options.progress.parent.mkdir(parents=True, exist_ok=True)
    proven = read_book(options.progress) if options.progress.exists() else {}
    builder = BookBuilder(options.table_mb * 2**20, proven)
    try:
        builder.cover(b"")
    finally:
        write_book(options.progress, proven)
    write_book(BOOK_FILE, builder.book)
    print(f"{len(builder.book)} positions of {len(builder.seen)}, in {time.process_time():.0f} s")


if __name__ == "__main__":
    main()
