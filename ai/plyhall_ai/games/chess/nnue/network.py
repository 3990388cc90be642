"""The chess evaluation: a small network in whole numbers, updated as the pieces move (NNUE).

Each side sees the board from its own edge, mirrored so that its king is on the right. Every piece
adds one row of weights to that side's hidden layer. The search's next position is much like its
last, so only the rows of the pieces that differ are exchanged, and unmaking a move costs nothing.
"""

from __future__ import annotations

import array
import sys
from pathlib import Path

import cython
from cython import int as i32
from cython import p_short, pointer
from cython import ulonglong as u64
from cython.cimports.libc.string import memcpy
from cython.cimports.plyhall_ai.games.chess.nnue import architecture as shape
from cython.cimports.plyhall_ai.games.chess.nnue import kernels as loops
from cython.cimports.plyhall_ai.games.chess.nnue.kernels import Changes
from cython.cimports.plyhall_games.builtin.chess import board as chess
from cython.cimports.plyhall_games.builtin.chess.board import Board
from cython.cimports.plyhall_games.builtin.chess.position import ChessPosition
from cython.cimports.plyhall_games.core.intrinsics import count_bits, lowest_bit


@cython.cfunc
@cython.exceptval(check=False)
def _aligned(worker_cache: cython.p_char) -> p_short:
    """The first cache line's start, so that no vector load spans two."""
    return cython.cast(p_short, (cython.cast(cython.size_t, worker_cache) + 63) // 64 * 64)


WEIGHTS_FILE = Path(__file__).with_name("network.bin")
"""16-bit numbers: a row for each feature, the biases, each stage's outputs, each stage's bias."""

_OUTPUTS_AT = cython.declare(i32, (shape.FEATURES + 1) * shape.WIDTH)
_OUTPUT_BIASES_AT = cython.declare(i32, _OUTPUTS_AT + 2 * shape.STAGES * shape.WIDTH)
_WEIGHT_COUNT = cython.declare(i32, _OUTPUT_BIASES_AT + shape.STAGES)
_room = cython.declare(bytearray, bytearray(2 * _WEIGHT_COUNT + 64))
_WEIGHTS = cython.declare(p_short, _aligned(cython.cast(cython.p_char, _room)))


def load_weights(path: Path) -> None:
    weights = array.array("h", path.read_bytes())
    if len(weights) != _WEIGHT_COUNT:
        raise ValueError(f"{path} is not a network of this shape")
    if sys.byteorder == "big":
        weights.byteswap()
    data: bytes = weights.tobytes()
    memcpy(_WEIGHTS, cython.cast(cython.p_char, data), len(data))


load_weights(WEIGHTS_FILE)


class Network:
    def __init__(self, *, portable: bool = False) -> None:
        """`portable` declines AVX2 where it is to be had, so that the two can be compared."""
        self.portable = portable
        self.accumulators = cython.cast(pointer[Accumulator], _aligned(self.room))
        biases: p_short = _WEIGHTS + shape.FEATURES * shape.WIDTH
        for index in range(4):
            for side in range(2):
                memcpy(self.accumulators[index].sums[side], biases, 2 * shape.WIDTH)

    def evaluate(self, board: pointer[Board]) -> i32:
        """Hundredths of a pawn, for the side to move."""
        mirrors: i32 = _is_mirrored(board, chess.WHITE) + 2 * _is_mirrored(board, chess.BLACK)
        known: pointer[Accumulator] = self.accumulators + mirrors
        changes = cython.declare(Changes)
        _catch_up(known, board, cython.address(changes))
        stage: i32 = shape.stage_of(min(count_bits(chess.occupancy(board)), 32))
        outputs: p_short = _WEIGHTS + _OUTPUTS_AT + 2 * stage * shape.WIDTH
        total: cython.longlong = 0
        side: i32
        for side in range(2):
            # Black sees the colours swapped and the ranks reversed.
            view: i32 = (64 + 56) * side + 7 * (mirrors >> side & 1)
            weights: p_short = outputs + shape.WIDTH * (side ^ board.side)
            total += self._update(known.sums[side], cython.address(changes), view, weights)
        one: i32 = shape.HIDDEN_ONE * shape.HIDDEN_ONE * shape.OUTPUT_ONE
        return total * shape.OUTPUT_SCALE // one + _WEIGHTS[_OUTPUT_BIASES_AT + stage]

    def score(self, position: ChessPosition) -> int:
        """`evaluate`, for Python callers."""
        return self.evaluate(position.board)

    def _update(self, sums: p_short, changes: pointer[Changes], view: i32, outputs: p_short) -> i32:
        if self.portable:
            return loops.portable_update(sums, _WEIGHTS, changes, view, outputs)
        return loops.update(sums, _WEIGHTS, changes, view, outputs)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_mirrored(board: pointer[Board], side: i32) -> cython.bint:
    return chess.king_square(board, side) & 7 < 4


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _catch_up(
    known: pointer[Accumulator], board: pointer[Board], changes: pointer[Changes]
) -> cython.void:
    """Lists the features that have come and gone since `known` last saw the board."""
    changed: u64 = known.black ^ board.of_side[chess.BLACK]
    kind: i32
    for kind in range(chess.PAWN, chess.KING + 1):
        changed |= known.of_kind[kind] ^ board.of_kind[kind]
    gains: i32 = 0
    losses: i32 = 0
    while changed:
        square: i32 = lowest_bit(changed)
        changed &= changed - 1
        # Writing first and counting afterwards spares a branch that could not be predicted.
        changes.lost[losses] = _feature(known.kind_at[square], known.black, square)
        losses += known.kind_at[square] != chess.EMPTY
        changes.gained[gains] = _feature(board.kind_at[square], board.of_side[chess.BLACK], square)
        gains += board.kind_at[square] != chess.EMPTY
        known.kind_at[square] = board.kind_at[square]
    changes.gained[gains] = changes.lost[losses] = -1
    memcpy(known.of_kind, board.of_kind, cython.sizeof(board.of_kind))
    known.black = board.of_side[chess.BLACK]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _feature(kind: i32, black: u64, square: i32) -> i32:
    """As White sees it. Planes run from ours and theirs of the pawn to those of the king."""
    return 128 * (kind - 1) + 64 * cython.cast(i32, black >> square & 1) + square
