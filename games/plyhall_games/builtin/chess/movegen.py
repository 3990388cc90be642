"""Generates legal moves directly: checks and pins narrow each piece's targets beforehand."""

from __future__ import annotations

import cython
from cython import int as i32
from cython import p_int, pointer
from cython import ulonglong as u64
from cython.cimports.plyhall_games.builtin.chess import attack_tables as tables
from cython.cimports.plyhall_games.builtin.chess import attacks
from cython.cimports.plyhall_games.builtin.chess import board as chess
from cython.cimports.plyhall_games.builtin.chess.board import Board
from cython.cimports.plyhall_games.core.intrinsics import bit, lowest_bit


def generate_moves(board: pointer[Board], moves: p_int, sorts: i32) -> i32:
    """Writes the legal moves of those sorts, and returns their number."""
    return generate_moves_to(board, moves, sorts, ~board.of_side[board.side])


def generate_moves_to(board: pointer[Board], moves: p_int, sorts: i32, targets: u64) -> i32:
    """As `generate_moves`, but it may leave out moves that do not end on `targets`."""
    king: i32 = chess.king_square(board, board.side)
    wanted: u64 = board.of_side[board.side ^ 1] if sorts & chess.NOISY else 0
    wanted |= ~chess.occupancy(board) if sorts & chess.QUIET else 0
    end: p_int = _king_moves(board, moves, king, wanted & targets)
    if board.checkers & (board.checkers - 1):
        return end - moves  # Only the king can answer a double check.

    safe: u64 = targets
    if board.checkers:
        safe &= board.checkers | tables.BETWEEN[king][lowest_bit(board.checkers)]
    elif sorts & chess.QUIET:
        end = _castlings(board, end, king)
    pinned: u64 = _pinned_pieces(board, king)
    end = _pawn_moves(board, end, safe, pinned, sorts)
    end = _piece_moves(board, end, chess.KNIGHT, safe & wanted, pinned)
    end = _piece_moves(board, end, chess.BISHOP, safe & wanted, pinned)
    end = _piece_moves(board, end, chess.ROOK, safe & wanted, pinned)
    end = _piece_moves(board, end, chess.QUEEN, safe & wanted, pinned)
    return end - moves


def en_passant_captors(board: pointer[Board], target: i32) -> u64:
    """The mover's pawns that may capture en passant on `target`.

    Two pawns leave their squares at once, which no pin describes, so each capture is tried.
    """
    us: i32 = board.side
    victim: u64 = bit(target - chess.pawn_step(us))
    candidates: u64 = tables.PAWN_ATTACKS[us ^ 1][target] & chess.pieces(board, us, chess.PAWN)
    captors: u64 = 0
    while candidates:
        pawn: u64 = bit(lowest_bit(candidates))
        candidates ^= pawn
        occupied: u64 = chess.occupancy(board) ^ pawn ^ victim | bit(target)
        if not _enemy_attackers(board, chess.king_square(board, us), occupied) & ~victim:
            captors |= pawn
    return captors


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _enemy_attackers(board: pointer[Board], square: i32, occupied: u64) -> u64:
    return attacks.attackers(board, square, occupied) & board.of_side[board.side ^ 1]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _pinned_pieces(board: pointer[Board], king: i32) -> u64:
    enemies: u64 = board.of_side[board.side ^ 1]
    snipers: u64 = enemies & (
        attacks.rook_attacks(king, enemies) & attacks.straight_sliders(board)
        | attacks.bishop_attacks(king, enemies) & attacks.diagonal_sliders(board)
    )
    pinned: u64 = 0
    while snipers:
        shields: u64 = tables.BETWEEN[king][lowest_bit(snipers)] & board.of_side[board.side]
        if not shields & (shields - 1):
            pinned |= shields
        snipers &= snipers - 1
    return pinned


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _king_moves(board: pointer[Board], end: p_int, king: i32, wanted: u64) -> p_int:
    # The king is lifted off the board, or it would seem to shelter the square behind it.
    occupied: u64 = chess.occupancy(board) ^ bit(king)
    targets: u64 = tables.KING_ATTACKS[king] & wanted
    while targets:
        if not _enemy_attackers(board, lowest_bit(targets), occupied):
            end[0] = chess.new_move(king, lowest_bit(targets), chess.ORDINARY)
            end += 1
        targets &= targets - 1
    return end


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _castlings(board: pointer[Board], end: p_int, king: i32) -> p_int:
    rights: i32 = board.castling >> 2 * board.side
    corner: i32 = 56 * board.side
    if rights & chess.KINGSIDE and _may_castle(board, king, corner + 6):
        end[0] = chess.new_move(king, corner + 6, chess.CASTLING)
        end += 1
    if rights & chess.QUEENSIDE and _may_castle(board, king, corner + 2):
        end[0] = chess.new_move(king, corner + 2, chess.CASTLING)
        end += 1
    return end


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _may_castle(board: pointer[Board], king: i32, target: i32) -> cython.bint:
    rook: i32 = chess.castling_rook_origin(board, target)
    # Both are lifted off the board: in Chess960 the rook may be shielding the king's target.
    occupied: u64 = chess.occupancy(board) ^ bit(king) ^ bit(rook)
    king_path: u64 = tables.BETWEEN[king][target] | bit(target)
    if king_path & occupied:
        return False
    rook_target: i32 = chess.castling_rook_target(target)
    if (tables.BETWEEN[rook][rook_target] | bit(rook_target)) & occupied:
        return False
    while king_path:
        if _enemy_attackers(board, lowest_bit(king_path), occupied):
            return False
        king_path &= king_path - 1
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _piece_moves(board: pointer[Board], end: p_int, kind: i32, allowed: u64, pinned: u64) -> p_int:
    occupied: u64 = chess.occupancy(board)
    origins: u64 = chess.pieces(board, board.side, kind)
    while origins:
        origin: i32 = lowest_bit(origins)
        origins &= origins - 1
        targets: u64 = attacks.piece_attacks(kind, origin, occupied) & allowed
        if pinned & bit(origin):
            targets &= tables.RAY[chess.king_square(board, board.side)][origin]
        while targets:
            end[0] = chess.new_move(origin, lowest_bit(targets), chess.ORDINARY)
            end += 1
            targets &= targets - 1
    return end


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _pawn_moves(board: pointer[Board], end: p_int, safe: u64, pinned: u64, sorts: i32) -> p_int:
    pawns: u64 = chess.pieces(board, board.side, chess.PAWN)
    end = _pawn_group_moves(board, end, pawns & ~pinned, safe, sorts)
    pawns &= pinned
    while pawns:
        origin: i32 = lowest_bit(pawns)
        pawns &= pawns - 1
        pin: u64 = tables.RAY[chess.king_square(board, board.side)][origin]
        end = _pawn_group_moves(board, end, bit(origin), safe & pin, sorts)
    if not board.en_passant or not sorts & chess.NOISY:
        return end
    captors: u64 = en_passant_captors(board, board.en_passant)
    while captors:
        end[0] = chess.new_move(lowest_bit(captors), board.en_passant, chess.EN_PASSANT)
        end += 1
        captors &= captors - 1
    return end


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _pawn_group_moves(
    board: pointer[Board], end: p_int, pawns: u64, allowed: u64, sorts: i32
) -> p_int:
    """Moves all of `pawns` at once, one direction at a time."""
    us: i32 = board.side
    step: i32 = chess.pawn_step(us)
    empty: u64 = ~chess.occupancy(board)
    last_rank: u64 = chess.rank_squares(us, 7)
    ahead: u64 = chess.forward(pawns, us)
    victims: u64 = board.of_side[us ^ 1] & allowed
    if ahead & last_rank:
        end = _promotions(end, chess.east(ahead) & victims & last_rank, step + 1, sorts)
        end = _promotions(end, chess.west(ahead) & victims & last_rank, step - 1, sorts)
        end = _promotions(end, ahead & empty & allowed & last_rank, step, sorts)
        ahead &= ~last_rank
    if sorts & chess.NOISY:
        end = _pawn_arrivals(end, chess.east(ahead) & victims, step + 1)
        end = _pawn_arrivals(end, chess.west(ahead) & victims, step - 1)
    if sorts & chess.QUIET:
        two_ahead: u64 = chess.forward(ahead & empty & chess.rank_squares(us, 2), us)
        end = _pawn_arrivals(end, ahead & empty & allowed, step)
        end = _pawn_arrivals(end, two_ahead & empty & allowed, 2 * step)
    return end


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _pawn_arrivals(end: p_int, targets: u64, distance: i32) -> p_int:
    while targets:
        end[0] = chess.new_move(lowest_bit(targets) - distance, lowest_bit(targets), chess.ORDINARY)
        end += 1
        targets &= targets - 1
    return end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _promotions(end: p_int, targets: u64, distance: i32, sorts: i32) -> p_int:
    kind: i32
    while targets:
        for kind in range(chess.QUEEN, chess.PAWN, -1):
            if sorts & (chess.NOISY if kind == chess.QUEEN else chess.QUIET):
                end[0] = chess.new_move(lowest_bit(targets) - distance, lowest_bit(targets), kind)
                end += 1
        targets &= targets - 1
    return end
