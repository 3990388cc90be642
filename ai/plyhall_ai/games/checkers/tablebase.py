"""The endgame tablebase, whose entries `retrograde.py` describes.

It is packed in blocks, each unpacked when first read, so that no move waits for the whole.
"""

import functools
import zlib
from pathlib import Path

import cython
import msgspec
from cython import int as i32
from cython import pointer
from cython.cimports.plyhall_ai.games.checkers import indexing
from cython.cimports.plyhall_games.builtin.checkers import board as checkers
from cython.cimports.plyhall_games.builtin.checkers.board import Board
from cython.cimports.plyhall_games.builtin.checkers.position import CheckersPosition

TABLEBASE_FILE = Path(__file__).with_name("tablebase.bin")
MAX_PIECES = indexing.MAX_PIECES


class Tablebase:
    """Distances to the end for all positions with four pieces or fewer."""

    def __init__(self, packed: bytes) -> None:
        self.packed = msgspec.msgpack.decode(packed, type=list[bytes])
        self.unpacked: list[bytes] = []
        if len(self.packed) != BLOCKS:
            raise ValueError("not a table of checkers endings")

    def entry(self, board: pointer[Board]) -> i32:
        """The entry of a board that the index covers, and on which the mover has no capture."""
        index: i32 = indexing.index_of(board)
        if self.blocks[index // BLOCK_SIZE] == cython.NULL:
            with cython.gil:
                self._unpack(index // BLOCK_SIZE)
        return self.blocks[index // BLOCK_SIZE][index % BLOCK_SIZE]

    def _unpack(self, block: i32) -> i32:
        entries: bytes = zlib.decompress(self.packed[block]).ljust(BLOCK_SIZE, b"\0")
        self.unpacked.append(entries)
        self.blocks[block] = entries
        return 0

    def win_in(self, position: CheckersPosition) -> int | None:
        """Plies to the end, below 0 for a loss, and 0 if it is drawn or over.

        None if there are too many pieces, or the mover has a capture.
        """
        board: pointer[Board] = position.board
        if not indexing.is_covered(board) or checkers.jumpers(board, board.side):
            return None
        plies: i32 = max(0, self.entry(board) - 1)
        return plies if plies & 1 else -plies


def pack(table: bytes) -> bytes:
    starts = range(0, len(table), BLOCK_SIZE)
    return msgspec.msgpack.encode([zlib.compress(table[at : at + BLOCK_SIZE], 9) for at in starts])


@functools.cache
def shipped_tablebase() -> Tablebase:
    return Tablebase(TABLEBASE_FILE.read_bytes())
