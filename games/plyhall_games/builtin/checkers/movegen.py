"""The legal moves of a board. A piece that can jump must, and must go on while it can."""

import cython
from cython import int as i32
from cython import p_int, pointer
from cython import ulonglong as u64
from cython.cimports.plyhall_games.builtin.checkers import board as checkers
from cython.cimports.plyhall_games.builtin.checkers.board import Board
from cython.cimports.plyhall_games.core.intrinsics import bit, lowest_bit


def generate_moves(board: pointer[Board], moves: p_int) -> i32:
    jumpers: u64 = checkers.jumpers(board, board.side)
    if not jumpers:
        return _generate_steps(board, moves)
    search = cython.declare(JumpSearch)
    search.moves = moves
    while jumpers:
        origin: i32 = lowest_bit(jumpers)
        jumpers &= jumpers - 1
        # A man stays one until its move is over, so reaching the far row ends its jumps.
        is_king: cython.bint = board.kings & bit(origin) != 0
        search.first_direction = 0 if is_king else 2 * board.side
        search.last_direction = 3 if is_king else 2 * board.side + 1
        search.empty = checkers.empty_squares(board) | bit(origin)
        _extend_jump(cython.address(search), origin, bit(origin), board.of_side[board.side ^ 1])
    return search.moves - moves


def _generate_steps(board: pointer[Board], moves: p_int) -> i32:
    count: i32 = 0
    direction: i32
    for direction in range(4):
        origins: u64 = checkers.steppers(board, board.side, direction)
        while origins:
            moves[count] = lowest_bit(origins) | direction << checkers.PATH_SHIFT
            count += 1
            origins &= origins - 1
    return count


def _extend_jump(search: pointer[JumpSearch], move: i32, square: u64, victims: u64) -> cython.void:
    """Writes every way of finishing `move`, which has come as far as `square`."""
    is_complete: cython.bint = True
    direction: i32
    for direction in range(search.first_direction, search.last_direction + 1):
        victim: u64 = checkers.shifted(square, direction) & victims
        landing: u64 = checkers.shifted(victim, direction) & search.empty
        if landing:
            is_complete = False
            _extend_jump(search, checkers.with_jump(move, direction), landing, victims ^ victim)
    if is_complete:
        search.moves[0] = move
        search.moves += 1
