"""Decides whether a side could still mate by any series of legal moves (FIDE 5.1.2 and 6.9).

A breadth-first search visits every position that can be reached while the side has the material
to mate. If there are too many, it assumes that a mate is among them. It ignores the draws by
repetition and by fifty moves, so a position needs only one visit.
"""

from __future__ import annotations

import cython
from cython import int as i32
from cython import pointer
from cython import ulonglong as u64
from cython.cimports.libc.string import memset
from cython.cimports.plyhall_games.builtin.chess.board import ALL_MOVES, Board
from cython.cimports.plyhall_games.builtin.chess.make_move import apply_move
from cython.cimports.plyhall_games.builtin.chess.mating_material import lacks_mating_material
from cython.cimports.plyhall_games.builtin.chess.movegen import generate_moves
from cython.cimports.plyhall_games.builtin.chess.position import ChessPosition
from cython.cimports.plyhall_games.core.bounds import MAX_MOVES

# The size of the queue bounds the time, since a server runs this on its event loop. Threads can
# share both arrays, because the search holds the GIL throughout.
_MAX_POSITIONS = cython.declare(i32, 2048)
_queue = cython.declare(Board[2048])
_seen_keys = cython.declare(cython.ulonglong[2 * 2048])


def can_mate(position: ChessPosition, side: i32) -> bool:
    """False only if it is proved that `side` cannot mate, however badly the other plays."""
    moves = cython.declare(cython.int[MAX_MOVES])
    memset(_seen_keys, 0, cython.sizeof(_seen_keys))
    _queue[0] = position.board[0]
    visited: i32 = 0
    queued: i32 = _enqueue(0, side & 1)
    index: i32
    while visited < queued:
        board: pointer[Board] = _queue + visited
        visited += 1
        count: i32 = generate_moves(board, moves, ALL_MOVES)
        if not count and board.checkers and board.side != side:
            return True
        for index in range(count):
            if queued == _MAX_POSITIONS:
                return True
            _queue[queued] = board[0]
            apply_move(_queue + queued, moves[index])
            queued = _enqueue(queued, side & 1)
    return False


@cython.cfunc
@cython.exceptval(check=False)
def _enqueue(length: i32, side: i32) -> i32:
    """Adds the board just past the queue's end if it needs a visit, and returns the new length."""
    if lacks_mating_material(_queue + length, side):
        return length
    key: u64 = _queue[length].key | 1  # Zero marks an empty slot.
    slot: i32 = (key >> 1) % (2 * _MAX_POSITIONS)
    while _seen_keys[slot]:
        if _seen_keys[slot] == key:
            return length
        slot = (slot + 1) % (2 * _MAX_POSITIONS)
    _seen_keys[slot] = key
    return length + 1
