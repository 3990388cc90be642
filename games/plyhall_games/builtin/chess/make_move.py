"""Makes moves on a board, and updates its Zobrist key incrementally."""

from __future__ import annotations

import cython
from cython import int as i32
from cython import pointer
from cython import ulonglong as u64
from cython.cimports.plyhall_games.builtin.chess import board as chess
from cython.cimports.plyhall_games.builtin.chess.attacks import attackers
from cython.cimports.plyhall_games.builtin.chess.board import Board
from cython.cimports.plyhall_games.builtin.chess.movegen import en_passant_captors
from cython.cimports.plyhall_games.core.intrinsics import bit, hash64

_PIECE_KEYS = cython.declare(cython.ulonglong[2 * 7 * 64])
# Index 0 of these three stays 0, so that an all-zero board has the key 0.
_SIDE_KEYS = cython.declare(cython.ulonglong[2])
_CASTLING_KEYS = cython.declare(cython.ulonglong[16])
_EN_PASSANT_KEYS = cython.declare(cython.ulonglong[64])


def _fill_tables() -> None:
    keys = (hash64(serial) for serial in range(1, 1024))
    for index in range(2 * 7 * 64):
        _PIECE_KEYS[index] = next(keys)
    for square in range(16, 48):
        _EN_PASSANT_KEYS[square] = next(keys)
    for rights in range(1, 16):
        _CASTLING_KEYS[rights] = next(keys)
    _SIDE_KEYS[chess.BLACK] = next(keys)


_fill_tables()


def toggle_piece(board: pointer[Board], side: i32, kind: i32, square: i32) -> cython.void:
    """Puts a piece on an empty square, or takes it off again."""
    board.of_side[side] ^= bit(square)
    board.of_kind[kind] ^= bit(square)
    board.kind_at[square] ^= kind
    board.key ^= _PIECE_KEYS[(7 * side + kind) * 64 + square]


def set_turn(board: pointer[Board], side: i32, castling: i32, en_passant: i32) -> cython.void:
    """Sets all but the pieces and counters. The en passant square is dropped if it is no use."""
    board.key ^= _turn_key(board)
    board.side = side
    board.castling = castling
    board.en_passant = en_passant if en_passant and en_passant_captors(board, en_passant) else 0
    board.key ^= _turn_key(board)
    king: i32 = chess.king_square(board, side)
    board.checkers = attackers(board, king, chess.occupancy(board)) & board.of_side[side ^ 1]


def key_after(board: pointer[Board], move: i32) -> u64:
    """The key after an ordinary move that changes no rights. It serves only to prefetch."""
    ours: cython.p_ulonglong = _PIECE_KEYS + 64 * (
        7 * board.side + board.kind_at[chess.origin_of(move)]
    )
    target: i32 = chess.target_of(move)
    key: u64 = board.key ^ _SIDE_KEYS[chess.BLACK] ^ _EN_PASSANT_KEYS[board.en_passant]
    if board.kind_at[target]:
        key ^= _PIECE_KEYS[64 * (7 * (board.side ^ 1) + board.kind_at[target]) + target]
    return key ^ ours[chess.origin_of(move)] ^ ours[target]


def apply_move(board: pointer[Board], move: i32) -> cython.void:
    us: i32 = board.side
    origin: i32 = chess.origin_of(move)
    target: i32 = chess.target_of(move)
    move_type: i32 = chess.move_type_of(move)
    kind: i32 = board.kind_at[origin]
    captured: i32 = board.kind_at[target]

    if move_type == chess.CASTLING:
        # In Chess960 either piece may land where the other stood. The toggles commute.
        captured = chess.EMPTY
        toggle_piece(board, us, chess.ROOK, chess.castling_rook_origin(board, target))
        toggle_piece(board, us, chess.ROOK, chess.castling_rook_target(target))
    elif move_type == chess.EN_PASSANT:
        toggle_piece(board, us ^ 1, chess.PAWN, target - chess.pawn_step(us))
    elif captured:
        toggle_piece(board, us ^ 1, captured, target)
    toggle_piece(board, us, kind, origin)
    toggle_piece(board, us, move_type if chess.is_promotion(move) else kind, target)

    irreversible: cython.bint = captured != chess.EMPTY or kind == chess.PAWN
    board.halfmoves = 0 if irreversible else board.halfmoves + 1
    board.repeatable = 0 if irreversible else board.repeatable + 1
    board.fullmove += us
    castling: i32 = board.castling
    if castling and (kind == chess.KING or kind == chess.ROOK or captured == chess.ROOK):
        castling &= ~_rights_lost(board, kind, origin, target)
    double_step: cython.bint = kind == chess.PAWN and origin ^ target == 16
    set_turn(board, us ^ 1, castling, (origin + target) // 2 if double_step else 0)


def apply_null_move(board: pointer[Board]) -> cython.void:
    """Makes a null move, as only a search may. The side to move must not be in check."""
    board.repeatable = 0
    set_turn(board, board.side ^ 1, board.castling, 0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _rights_lost(board: pointer[Board], kind: i32, origin: i32, target: i32) -> i32:
    lost: i32 = (chess.KINGSIDE | chess.QUEENSIDE) << 2 * board.side if kind == chess.KING else 0
    right: i32
    for right in range(4):
        rook: i32 = board.castling_rooks[right]
        lost |= ((rook == origin) | (rook == target)) << right
    return lost


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _turn_key(board: pointer[Board]) -> u64:
    key: u64 = _SIDE_KEYS[board.side] ^ _CASTLING_KEYS[board.castling]
    key ^= _EN_PASSANT_KEYS[board.en_passant]
    return key
