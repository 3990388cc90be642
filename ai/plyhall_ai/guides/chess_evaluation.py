"""A conventional chess evaluation, blended between middlegame and endgame by the pieces left.

A pair of weights travels as one integer, with the endgame's in the upper half, so that one
addition serves both.
"""

from __future__ import annotations

from typing import Any, TypeAlias

import cython
from cython import int as i32
from cython import pointer
from cython import ulonglong as u64

from plyhall_ai.guides import chess_weights as weights

if not cython.compiled:
    from plyhall_games.chess import board as chess
    from plyhall_games.chess.attacks import pawn_attacks, piece_attacks
    from plyhall_games.chess.board import Board
    from plyhall_games.intrinsics import bit, count_bits, lowest_bit

    Reach: TypeAlias = Any
else:
    from cython.cimports.plyhall_games.chess import board as chess
    from cython.cimports.plyhall_games.chess.attacks import pawn_attacks, piece_attacks
    from cython.cimports.plyhall_games.chess.board import Board
    from cython.cimports.plyhall_games.intrinsics import bit, count_bits, lowest_bit


def _packed(weight: weights.Weight) -> int:
    return weight[0] + weight[1] * 65536


_PLACEMENT = cython.declare(
    cython.int[7 * 64],
    [
        _packed(weights.placement(kind, square % 8, square // 8))
        for kind in range(7)
        for square in range(64)
    ],
)
_MOBILITY = cython.declare(cython.int[7], list(map(_packed, weights.MOBILITY)))
_USUAL_MOBILITY = cython.declare(cython.int[7], weights.USUAL_MOBILITY)
_KING_PRESSURE = cython.declare(cython.int[7], weights.KING_PRESSURE)
_SAFE_CHECK_PRESSURE = cython.declare(cython.int[7], weights.SAFE_CHECK_PRESSURE)
_PASSED_PAWN = cython.declare(cython.int[8], list(map(_packed, weights.PASSED_PAWN)))
_BISHOP_PAIR = cython.declare(i32, _packed(weights.BISHOP_PAIR))
_ROOK_ON_OPEN_FILE = cython.declare(i32, _packed(weights.ROOK_ON_OPEN_FILE))
_ROOK_ON_HALF_OPEN_FILE = cython.declare(i32, _packed(weights.ROOK_ON_HALF_OPEN_FILE))
_DOUBLED_PAWN = cython.declare(i32, _packed(weights.DOUBLED_PAWN))
_ISOLATED_PAWN = cython.declare(i32, _packed(weights.ISOLATED_PAWN))
_CONNECTED_PAWN = cython.declare(i32, _packed(weights.CONNECTED_PAWN))
_SHIELDING_PAWN = cython.declare(i32, _packed(weights.SHIELDING_PAWN))
_KING_ON_PAWNLESS_FILE = cython.declare(i32, _packed(weights.KING_ON_PAWNLESS_FILE))
_ATTACKED_BY_LESSER_PIECE = cython.declare(i32, _packed(weights.ATTACKED_BY_LESSER_PIECE))
_TEMPO = cython.declare(i32, weights.TEMPO)


def evaluate_board(board: pointer[Board]) -> i32:
    """Hundredths of a pawn, for the side to move."""
    us: i32 = board.side
    ours = cython.declare(Reach)
    theirs = cython.declare(Reach)
    pair: i32 = _pawns(board, us) - _pawns(board, us ^ 1)
    pair += _king(board, us) - _king(board, us ^ 1)
    pair += _pieces(board, us, cython.address(ours))
    pair -= _pieces(board, us ^ 1, cython.address(theirs))
    pair += _dangers(board, us, cython.address(ours), cython.address(theirs))
    pair -= _dangers(board, us ^ 1, cython.address(theirs), cython.address(ours))

    endgame: i32 = _endgame_half(pair)
    middlegame: i32 = pair - endgame * 65536
    phase: i32 = min(24, _phase(board, chess.occupancy(board)))
    score: i32 = (middlegame * phase + endgame * (24 - phase)) // 24
    return _in_the_ending(board, score) + _TEMPO


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _endgame_half(pair: i32) -> i32:
    return (pair + 32768) >> 16


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _placement(side: i32, kind: i32, square: i32) -> i32:
    return _PLACEMENT[64 * kind + (square ^ 56 * side)]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _phase(board: pointer[Board], squares: u64) -> i32:
    """How much force stands on `squares`: 24 for the whole board at the start."""
    return (
        count_bits(squares & (board.of_kind[chess.KNIGHT] | board.of_kind[chess.BISHOP]))
        + 2 * count_bits(squares & board.of_kind[chess.ROOK])
        + 4 * count_bits(squares & board.of_kind[chess.QUEEN])
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _ahead_of(squares: u64, side: i32) -> u64:
    """Every square in front of any of `squares`, on the same file."""
    squares = chess.forward(squares, side)
    doubling: i32
    for doubling in range(3):
        shift: i32 = 8 << doubling
        squares |= squares << shift if side == chess.WHITE else squares >> shift
    return squares


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _distance(first: i32, second: i32) -> i32:
    return max(abs((first & 7) - (second & 7)), abs((first >> 3) - (second >> 3)))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _pawns(board: pointer[Board], side: i32) -> i32:
    pawns: u64 = chess.pieces(board, side, chess.PAWN)
    behind: u64 = _ahead_of(pawns, side ^ 1)
    files: u64 = pawns | behind | _ahead_of(pawns, side)
    pair: i32 = (
        _DOUBLED_PAWN * count_bits(pawns & behind)
        + _ISOLATED_PAWN * count_bits(pawns & ~(chess.east(files) | chess.west(files)))
        + _CONNECTED_PAWN * count_bits(pawns & (pawn_attacks(pawns, side) | chess.east(pawns)))
    )
    barred: u64 = _ahead_of(chess.pieces(board, side ^ 1, chess.PAWN), side ^ 1)
    passed: u64 = pawns & ~(barred | chess.east(barred) | chess.west(barred) | behind)
    while passed:
        pair += _passed_pawn(board, side, lowest_bit(passed))
        passed &= passed - 1
    while pawns:
        pair += _placement(side, chess.PAWN, lowest_bit(pawns))
        pawns &= pawns - 1
    return pair


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _passed_pawn(board: pointer[Board], side: i32, square: i32) -> i32:
    rank: i32 = (square ^ 56 * side) >> 3
    stop: i32 = square + chess.pawn_step(side)
    endgame: i32 = _endgame_half(_PASSED_PAWN[rank])
    middlegame: i32 = _PASSED_PAWN[rank] - endgame * 65536
    if board.kind_at[stop]:
        middlegame >>= 1
        endgame >>= 1
    escort: i32 = 2 * _distance(stop, chess.king_square(board, side ^ 1))
    escort -= _distance(stop, chess.king_square(board, side))
    return middlegame + (endgame + 3 * max(0, rank - 2) * (escort - 2)) * 65536


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _king(board: pointer[Board], side: i32) -> i32:
    square: i32 = chess.king_square(board, side)
    pawns: u64 = chess.pieces(board, side, chess.PAWN)
    wall: u64 = chess.forward(bit(square) | chess.east(bit(square)) | chess.west(bit(square)), side)
    pair: i32 = _placement(side, chess.KING, square)
    pair += _SHIELDING_PAWN * count_bits(pawns & (wall | chess.forward(wall, side)))
    if not pawns & chess.file_squares(square & 7):
        pair += _KING_ON_PAWNLESS_FILE
    return pair


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _pieces(board: pointer[Board], side: i32, reach: pointer[Reach]) -> i32:
    """Placement and mobility. Fills in `reach`."""
    occupied: u64 = chess.occupancy(board)
    enemy_pawns: u64 = chess.pieces(board, side ^ 1, chess.PAWN)
    useful: u64 = ~(board.of_side[side] | pawn_attacks(enemy_pawns, side ^ 1))
    king_zone: u64 = piece_attacks(chess.KING, chess.king_square(board, side ^ 1), 0)
    reach.by_kind[chess.PAWN] = pawn_attacks(chess.pieces(board, side, chess.PAWN), side)
    reach.anything = reach.by_kind[chess.PAWN]
    reach.anything |= piece_attacks(chess.KING, chess.king_square(board, side), 0)
    reach.king_pressure = 0

    pair: i32 = _BISHOP_PAIR if count_bits(chess.pieces(board, side, chess.BISHOP)) > 1 else 0
    kind: i32
    for kind in range(chess.KNIGHT, chess.KING):
        reach.by_kind[kind] = 0
        remaining: u64 = chess.pieces(board, side, kind)
        while remaining:
            square: i32 = lowest_bit(remaining)
            remaining &= remaining - 1
            attacked: u64 = piece_attacks(kind, square, occupied)
            reach.by_kind[kind] |= attacked
            reach.king_pressure += _KING_PRESSURE[kind] * count_bits(attacked & king_zone)
            pair += _placement(side, kind, square)
            pair += _MOBILITY[kind] * (count_bits(attacked & useful) - _USUAL_MOBILITY[kind])
            if kind == chess.ROOK:
                pair += _rook_file(board, side, square)
        reach.anything |= reach.by_kind[kind]
    return pair


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _rook_file(board: pointer[Board], side: i32, square: i32) -> i32:
    pawns: u64 = board.of_kind[chess.PAWN] & chess.file_squares(square & 7)
    if pawns & board.of_side[side]:
        return 0
    return _ROOK_ON_HALF_OPEN_FILE if pawns else _ROOK_ON_OPEN_FILE


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _dangers(board: pointer[Board], side: i32, own: pointer[Reach], enemy: pointer[Reach]) -> i32:
    """The cost to `side` of attacks on its pieces and its king."""
    by_pawns: u64 = enemy.by_kind[chess.PAWN]
    by_minors: u64 = by_pawns | enemy.by_kind[chess.KNIGHT] | enemy.by_kind[chess.BISHOP]
    harassed: u64 = board.of_side[side] & (
        (board.of_kind[chess.KNIGHT] | board.of_kind[chess.BISHOP]) & by_pawns
        | board.of_kind[chess.ROOK] & by_minors
        | board.of_kind[chess.QUEEN] & (by_minors | enemy.by_kind[chess.ROOK])
    )
    king: i32 = chess.king_square(board, side)
    unguarded: u64 = ~(own.anything | board.of_side[side ^ 1])
    pressure: i32 = enemy.king_pressure
    kind: i32
    for kind in range(chess.KNIGHT, chess.KING):
        if piece_attacks(kind, king, chess.occupancy(board)) & enemy.by_kind[kind] & unguarded:
            pressure += _SAFE_CHECK_PRESSURE[kind]
    danger: i32 = min(pressure * pressure // 3, 600)
    if not chess.pieces(board, side ^ 1, chess.QUEEN):
        danger //= 3
    return _ATTACKED_BY_LESSER_PIECE * count_bits(harassed) - danger


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _in_the_ending(board: pointer[Board], score: i32) -> i32:
    """Corrects for endings that a lead does not win, and helps to finish those that it does."""
    leader: i32 = board.side if score > 0 else board.side ^ 1
    if not chess.pieces(board, leader, chess.PAWN):
        lead: i32 = _phase(board, board.of_side[leader]) - _phase(board, board.of_side[leader ^ 1])
        if lead <= 1 or not board.of_side[leader] & ~(
            board.of_kind[chess.KING] | board.of_kind[chess.KNIGHT]
        ):
            return score // 8
    if count_bits(board.of_side[leader ^ 1]) == 1:
        apart: i32 = _distance(chess.king_square(board, 0), chess.king_square(board, 1))
        score += 20 * (7 - apart) * (1 if leader == board.side else -1)
    return score
