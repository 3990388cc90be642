"""The network's hidden layers along the line being searched, and the evaluation from them.

A side's accumulator is the sum of a row of weights for each piece. Which rows depends on its
*view*: the side, its king's bucket, and whether the board is mirrored, for a king on the left.
Nothing is computed when a move is made. An evaluation first computes any accumulators that earlier
plies lack, each from its parent's, by exchanging the rows of the pieces that differ. Where the view
changes, it starts from the accumulator that was last cached for the new view (a "Finny table").
"""

from __future__ import annotations

import cython
from cython import NULL, p_short, pointer
from cython import int as i32
from cython import longlong as i64
from cython import ulonglong as u64
from cython.cimports.libc.stdlib import calloc, free, malloc
from cython.cimports.plyhall_ai.games.chess.nnue.kernels import Changes
from cython.cimports.plyhall_ai.games.chess.nnue.network import Network
from cython.cimports.plyhall_games.builtin.chess import board as chess
from cython.cimports.plyhall_games.builtin.chess.board import Board
from cython.cimports.plyhall_games.builtin.chess.position import ChessPosition
from cython.cimports.plyhall_games.core.bounds import MAX_PLY
from cython.cimports.plyhall_games.core.intrinsics import count_bits, lowest_bit


class Accumulators:
    """Evaluates whichever board `position` stands at. Each thread needs its own."""

    def __init__(self, network: Network, position: ChessPosition) -> None:
        self.network = network
        self.position = position
        stacked: i32 = 2 * (MAX_PLY + 1)
        views: i32 = 4 * network.king_buckets
        self.allocation = cython.cast(
            cython.p_char, malloc(2 * (stacked + views) * network.width + 64)
        )
        self.cached_boards = cython.cast(pointer[Board], calloc(views, cython.sizeof(Board)))
        if not self.allocation or not self.cached_boards:
            raise MemoryError
        # At the start of a cache line, no vector spans two.
        self.stack = cython.cast(
            p_short, (cython.cast(cython.size_t, self.allocation) + 63) // 64 * 64
        )
        self.cache = self.stack + stacked * network.width

    def __dealloc__(self) -> None:
        free(self.allocation)
        free(self.cached_boards)

    def evaluate(self) -> i32:
        """Centipawns for the side to move."""
        board: pointer[Board] = self.position.board
        ply: i32 = board - self.position.boards
        bucket: i32 = (min(count_bits(chess.occupancy(board)), 32) - 1) >> 2
        total: i64 = 0
        side: i32
        for side in range(2):
            layer: i32 = 2 * bucket + (side ^ board.side)
            outputs: p_short = self.network.outputs + layer * self.network.width
            total += _update(self, ply, _view(self, board, side), outputs)
        score: i64 = total * self.network.output_scale // self.network.output_divisor
        return max(-30_000, min(score + self.network.output_biases[bucket], 30_000))

    def score(self) -> int:
        """`evaluate`, for Python callers."""
        return self.evaluate()


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _view(self: Accumulators, board: pointer[Board], side: i32) -> i32:
    """Four times the king's bucket, plus 2 if mirrored, plus the side."""
    king: i32 = chess.king_square(board, side)
    view: i32 = 2 * (king & 7 < 4) + side
    return 4 * self.network.king_bucket_of[king ^ _flip(view) & 63] + view


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _flip(view: i32) -> i32:
    """XOR with this turns a feature into the view's. Black sees colours and ranks reversed."""
    return (64 + 56) * (view & 1) + 7 * (view >> 1 & 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _update(self: Accumulators, ply: i32, view: i32, outputs: p_short) -> i64:
    """Computes a ply's accumulator, and returns its weighted sum if there are `outputs`."""
    board: pointer[Board] = self.position.boards + ply
    side: i32 = view & 1
    target: p_short = self.stack + (2 * ply + side) * self.network.width
    self.keys[ply][side] = board.key
    if not ply or _view(self, board - 1, side) != view:
        return _exchange_rows(
            self, target, _refresh(self, board, view), board, board, view, outputs
        )
    parent: pointer[Board] = board - 1
    if self.keys[ply - 1][side] != parent.key:
        _update(self, ply - 1, view, NULL)
    source: p_short = target - 2 * self.network.width
    return _exchange_rows(self, target, source, parent, board, view, outputs)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _refresh(self: Accumulators, board: pointer[Board], view: i32) -> p_short:
    """Brings the view's cached accumulator to `board`, and returns it."""
    cached: p_short = self.cache + view * self.network.width
    cached_board: pointer[Board] = self.cached_boards + view
    source: p_short = cached if chess.occupancy(cached_board) else self.network.biases
    _exchange_rows(self, cached, source, cached_board, board, view, NULL)
    cached_board[0] = board[0]
    return cached


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _exchange_rows(
    self: Accumulators,
    target: p_short,
    source: p_short,
    before: pointer[Board],
    after: pointer[Board],
    view: i32,
    outputs: p_short,
) -> i64:
    changed: u64 = before.of_side[chess.BLACK] ^ after.of_side[chess.BLACK]
    kind: i32
    for kind in range(chess.PAWN, chess.KING + 1):
        changed |= before.of_kind[kind] ^ after.of_kind[kind]
    changes = cython.declare(Changes)
    changes.added_count = _list_rows(self, changes.added, after, changed, view)
    changes.removed_count = _list_rows(self, changes.removed, before, changed, view)
    return self.network.kernel(  # type: ignore[operator]
        target,
        source,
        cython.address(changes),
        outputs,
        self.network.width,
        self.network.hidden_one,
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _list_rows(
    self: Accumulators, rows: pointer[p_short], board: pointer[Board], squares: u64, view: i32
) -> i32:
    """Lists the rows of the pieces on `squares`, and returns their number."""
    squares &= chess.occupancy(board)
    count: i32 = 0
    while squares:
        square: i32 = lowest_bit(squares)
        squares &= squares - 1
        is_black: i32 = board.of_side[chess.BLACK] >> square & 1
        feature: i32 = 128 * (board.kind_at[square] - 1) + 64 * is_black + square
        row: i32 = 768 * (view >> 2) + (feature ^ _flip(view))
        rows[count] = self.network.rows + row * self.network.width
        count += 1
    return count
