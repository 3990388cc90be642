"""Evaluation against a bare king, where the network sees a win but no way to make progress."""

from __future__ import annotations

import cython
from cython import int as i32
from cython import pointer
from cython import ulonglong as u64
from cython.cimports.plyhall_ai.games.chess.see import worth
from cython.cimports.plyhall_games.builtin.chess import board as chess
from cython.cimports.plyhall_games.builtin.chess.board import Board
from cython.cimports.plyhall_games.core.intrinsics import count_bits

_DARK_SQUARES = cython.declare(u64, 0xAA55AA55AA55AA55)
_SURELY_WON = cython.declare(i32, 2000)


def mating_score(board: pointer[Board], leader: i32) -> i32:
    """Higher as the bare king is driven to a corner; 0 if the leader's pieces cannot force mate."""
    bare_king: i32 = chess.king_square(board, leader ^ 1)
    file: i32 = bare_king & 7
    rank: i32 = bare_king >> 3
    bishops: u64 = board.of_kind[chess.BISHOP]
    has_pair: cython.bint = bishops & _DARK_SQUARES and bishops & ~_DARK_SQUARES
    score: i32 = _SURELY_WON
    if board.of_kind[chess.QUEEN] or board.of_kind[chess.ROOK] or has_pair:
        score += 8 * (abs(2 * file - 7) + abs(2 * rank - 7))
    elif bishops and board.of_kind[chess.KNIGHT]:
        # Only in a corner of the bishop's colour can this mate be forced.
        score += 60 * abs(7 - rank - file if bishops & _DARK_SQUARES else rank - file)
    else:
        return 0
    strong_king: i32 = chess.king_square(board, leader)
    score -= 10 * (abs((strong_king & 7) - file) + abs((strong_king >> 3) - rank))
    kind: i32
    for kind in range(chess.PAWN, chess.KING):
        score += worth(kind) * count_bits(board.of_kind[kind])
    return score
