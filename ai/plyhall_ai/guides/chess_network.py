"""The chess evaluation: a small network in whole numbers, updated as the pieces move (NNUE).

Each side sees the board from its own edge, mirrored so that its king is on the right. Every piece
adds one row of weights to that side's hidden layer. The search's next position is much like its
last, so only the rows of the pieces that differ are exchanged, and unmaking a move costs nothing.
"""

from __future__ import annotations

import array
import sys
from pathlib import Path
from typing import Any, TypeAlias

import cython
from cython import int as i32
from cython import p_short, pointer
from cython import ulonglong as u64

if not cython.compiled:
    from plyhall_ai.guides import chess_network_loops as loops
    from plyhall_ai.guides import chess_network_shape as shape
    from plyhall_games.chess import board as chess
    from plyhall_games.chess.board import Board
    from plyhall_games.chess.position import ChessPosition
    from plyhall_games.intrinsics import bit, count_bits, lowest_bit

    Accumulator: TypeAlias = Any
    memcpy: Any
else:
    from cython.cimports.libc.string import memcpy
    from cython.cimports.plyhall_ai.guides import chess_network_loops as loops
    from cython.cimports.plyhall_ai.guides import chess_network_shape as shape
    from cython.cimports.plyhall_games.chess import board as chess
    from cython.cimports.plyhall_games.chess.board import Board
    from cython.cimports.plyhall_games.chess.position import ChessPosition
    from cython.cimports.plyhall_games.intrinsics import bit, count_bits, lowest_bit


@cython.cfunc
@cython.exceptval(check=False)
def _aligned(memory: cython.p_char) -> p_short:
    """The first cache line's start, so that no vector load spans two."""
    return cython.cast(p_short, (cython.cast(cython.size_t, memory) + 63) // 64 * 64)


WEIGHTS_FILE = Path(__file__).with_name("chess_network.bin")
"""16-bit numbers: a row for each feature, the biases, each stage's outputs, each stage's bias."""

_OUTPUTS_AT = cython.declare(i32, (shape.FEATURES + 1) * shape.WIDTH)
_OUTPUT_BIASES_AT = cython.declare(i32, _OUTPUTS_AT + 2 * shape.STAGES * shape.WIDTH)
_WEIGHT_COUNT = cython.declare(i32, _OUTPUT_BIASES_AT + shape.STAGES)
_room = cython.declare(bytearray, bytearray(2 * (shape.WIDTH + _WEIGHT_COUNT) + 64))
_NO_PIECE = cython.declare(p_short, _aligned(cython.cast(cython.p_char, _room)))  # A row of zeros.
_WEIGHTS = cython.declare(p_short, _NO_PIECE + shape.WIDTH)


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
    if not cython.compiled:
        room: Any

    def __init__(self, *, portable: bool = False) -> None:
        """`portable` declines AVX2 where it is to be had, so that the two can be compared."""
        self.portable = portable
        self.accumulators = cython.cast(pointer[Accumulator], _aligned(self.room))
        for index in range(4):
            biases: p_short = _WEIGHTS + shape.FEATURES * shape.WIDTH
            memcpy(self.accumulators[index].sums, biases, 2 * shape.WIDTH)

    def evaluate(self, board: pointer[Board]) -> i32:
        """Hundredths of a pawn, for the side to move."""
        stage: i32 = shape.stage_of(min(count_bits(chess.occupancy(board)), 32))
        outputs: p_short = _WEIGHTS + _OUTPUTS_AT + 2 * stage * shape.WIDTH
        total: cython.longlong = self._output(self._sums(board, board.side), outputs)
        total += self._output(self._sums(board, board.side ^ 1), outputs + shape.WIDTH)
        one: i32 = shape.HIDDEN_ONE * shape.HIDDEN_ONE * shape.OUTPUT_ONE
        return total * shape.OUTPUT_SCALE // one + _WEIGHTS[_OUTPUT_BIASES_AT + stage]

    def score(self, position: ChessPosition) -> int:
        """`evaluate`, for Python callers."""
        return self.evaluate(position.board)

    def _output(self, sums: p_short, weights: p_short) -> i32:
        return (
            loops.portable_output(sums, weights)
            if self.portable
            else loops.weighted_output(sums, weights)
        )

    def _sums(self, board: pointer[Board], side: i32) -> p_short:
        mirrored: i32 = chess.king_square(board, side) & 7 < 4
        known: pointer[Accumulator] = self.accumulators + 2 * side + mirrored
        changed: u64 = known.white ^ board.of_side[chess.WHITE]
        kind: i32
        for kind in range(chess.PAWN, chess.KING + 1):
            changed |= known.of_kind[kind] ^ board.of_kind[kind]

        gained = cython.declare(cython.p_short[65])  # type: ignore[type-arg]
        lost = cython.declare(cython.p_short[65])  # type: ignore[type-arg]
        gains: i32 = 0
        losses: i32 = 0
        while changed:
            square: i32 = lowest_bit(changed)
            changed &= changed - 1
            row: p_short = _WEIGHTS + shape.WIDTH * (square ^ 56 * side ^ 7 * mirrored)
            # Planes run from ours and theirs of the pawn to ours and theirs of the king.
            theirs: i32 = (not known.white & bit(square)) ^ side
            lost[losses] = row + 64 * shape.WIDTH * (2 * max(known.kind_at[square] - 1, 0) + theirs)
            losses += known.kind_at[square] != chess.EMPTY
            theirs = (not board.of_side[chess.WHITE] & bit(square)) ^ side
            gained[gains] = row + 64 * shape.WIDTH * (
                2 * max(board.kind_at[square] - 1, 0) + theirs
            )
            gains += board.kind_at[square] != chess.EMPTY
            known.kind_at[square] = board.kind_at[square]
        while gains < losses:
            gained[gains] = _NO_PIECE
            gains += 1
        while losses < gains:
            lost[losses] = _NO_PIECE
            losses += 1
        if self.portable:
            index: i32
            for index in range(gains):
                loops.portable_exchange(known.sums, gained[index], lost[index])
        else:
            loops.exchange_rows(known.sums, gained, lost, gains)
        memcpy(known.of_kind, board.of_kind, cython.sizeof(board.of_kind))
        known.white = board.of_side[chess.WHITE]
        return known.sums
