"""What a conventional evaluation looks at: placement, mobility, pawns, threats and the kings."""

import cython
from cython import int as i32
from cython import pointer
from cython import ulonglong as u64
from cython.cimports.plyhall_games.builtin.chess import board as chess
from cython.cimports.plyhall_games.builtin.chess.attacks import pawn_attacks, piece_attacks
from cython.cimports.plyhall_games.builtin.chess.board import Board
from cython.cimports.plyhall_games.core.intrinsics import bit, count_bits, lowest_bit


def find_terms(board: pointer[Board], terms: pointer[Terms]) -> cython.void:
    minors: i32 = count_bits(board.of_kind[chess.KNIGHT] | board.of_kind[chess.BISHOP])
    majors: i32 = count_bits(board.of_kind[chess.ROOK]) + 2 * count_bits(board.of_kind[chess.QUEEN])
    terms.count, terms.sign, terms.phase = 0, 1, min(24, minors + 2 * majors)
    _add(terms, TEMPO, 1)
    side: i32
    for side in range(2):
        terms.sign = 1 if side == board.side else -1
        turn: i32 = 56 * side ^ 7 * (chess.king_square(board, side) & 7 < 4)
        _pawns(board, side, turn, terms)
        _pieces(board, side, turn, terms)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add(terms: pointer[Terms], weight: i32, amount: i32) -> cython.void:
    terms.weights[terms.count], terms.amounts[terms.count] = weight, terms.sign * amount
    terms.count += amount != 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _ahead_of(squares: u64, side: i32) -> u64:
    squares = chess.forward(squares, side)
    doubling: i32
    for doubling in range(3):
        squares |= squares << (8 << doubling) if side == chess.WHITE else squares >> (8 << doubling)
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
def _pawns(board: pointer[Board], side: i32, turn: i32, terms: pointer[Terms]) -> cython.void:
    pawns: u64 = chess.pieces(board, side, chess.PAWN)
    king: i32 = chess.king_square(board, side)
    behind: u64 = _ahead_of(pawns, side ^ 1)
    files: u64 = pawns | behind | _ahead_of(pawns, side)
    wall: u64 = chess.forward(bit(king) | chess.east(bit(king)) | chess.west(bit(king)), side)
    _add(terms, DOUBLED, count_bits(pawns & behind))
    _add(terms, ISOLATED, count_bits(pawns & ~(chess.east(files) | chess.west(files))))
    _add(terms, CONNECTED, count_bits(pawns & (pawn_attacks(pawns, side) | chess.east(pawns))))
    _add(terms, SHIELD, count_bits(pawns & (wall | chess.forward(wall, side))))
    barred: u64 = _ahead_of(chess.pieces(board, side ^ 1, chess.PAWN), side ^ 1)
    barred |= chess.east(barred) | chess.west(barred) | behind
    while pawns:
        square: i32 = lowest_bit(pawns)
        pawns &= pawns - 1
        _add(terms, PLACEMENT + 64 * chess.PAWN + (square ^ turn), 1)
        if not barred & bit(square):
            rank: i32 = (square ^ turn) >> 3
            stop: i32 = square + chess.pawn_step(side)
            _add(terms, PASSED + 2 * rank + (board.kind_at[stop] != 0), 1)
            _add(terms, ESCORT + 2 * rank, _distance(stop, king))
            _add(terms, ESCORT + 2 * rank + 1, _distance(stop, chess.king_square(board, side ^ 1)))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _pieces(board: pointer[Board], side: i32, turn: i32, terms: pointer[Terms]) -> cython.void:
    occupied: u64 = chess.occupancy(board)
    guarded: u64 = pawn_attacks(chess.pieces(board, side ^ 1, chess.PAWN), side ^ 1)
    king_zone: u64 = piece_attacks(chess.KING, chess.king_square(board, side ^ 1), 0)
    king_zone |= chess.forward(king_zone, side ^ 1)
    by_lesser: u64 = pawn_attacks(chess.pieces(board, side, chess.PAWN), side)
    by_any: u64 = by_lesser
    pressure: i32 = 0
    kind: i32
    for kind in range(chess.KNIGHT, chess.KING):
        by_lesser = by_any if kind >= chess.ROOK else by_lesser
        _add(terms, HARASSED + kind, count_bits(by_lesser & chess.pieces(board, side ^ 1, kind)))
        remaining: u64 = chess.pieces(board, side, kind)
        while remaining:
            square: i32 = lowest_bit(remaining)
            remaining &= remaining - 1
            attacked: u64 = piece_attacks(kind, square, occupied)
            by_any |= attacked
            pressure += count_bits(attacked & king_zone) + 2 * (attacked & king_zone != 0)
            reach: i32 = count_bits(attacked & ~(board.of_side[side] | guarded))
            _add(terms, PLACEMENT + 64 * kind + (square ^ turn), 1)
            _add(terms, MOBILITY + 28 * kind + reach, 1)
            file: u64 = board.of_kind[chess.PAWN] & chess.file_squares(square & 7)
            _add(
                terms, ROOK_FILE + (not file), kind == chess.ROOK and not file & board.of_side[side]
            )
    _add(terms, PLACEMENT + 64 * chess.KING + (chess.king_square(board, side) ^ turn), 1)
    _add(terms, BISHOP_PAIR, count_bits(chess.pieces(board, side, chess.BISHOP)) > 1)
    _add(
        terms, PRESSURE + min(pressure, 31) + 32 * (chess.pieces(board, side, chess.QUEEN) != 0), 1
    )
