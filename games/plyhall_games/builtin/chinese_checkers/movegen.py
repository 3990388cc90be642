"""The legal moves of a board. Chains of hops with the same two ends are one move."""

import cython
from cython import int as i32
from cython import p_int, pointer
from cython.cimports.plyhall_games.builtin.chinese_checkers import board as star
from cython.cimports.plyhall_games.builtin.chinese_checkers.board import (
    DIRECTIONS,
    OFF_BOARD,
    Board,
    Holes,
)

from plyhall_games.builtin.chinese_checkers.star import NEIGHBOURS

_NEIGHBOURS = cython.declare(
    cython.int[732],
    [OFF_BOARD if hole is None else hole for six in (*NEIGHBOURS, [None] * 6) for hole in six],
)


def generate_moves(board: pointer[Board], moves: p_int) -> i32:
    marbles: Holes = board.marbles[board.mover]
    count: i32 = 0
    while not star.is_empty(cython.address(marbles)):
        origin: i32 = star.take_first(cython.address(marbles))
        count += _generate_hops(board, origin, moves + count)
        count += _generate_steps(board, origin, moves + count)
    if not count:
        moves[0] = star.PASS
    return max(count, 1)


def _generate_steps(board: pointer[Board], origin: i32, moves: p_int) -> i32:
    count: i32 = 0
    direction: i32
    for direction in range(DIRECTIONS):
        target: i32 = _NEIGHBOURS[DIRECTIONS * origin + direction]
        moves[count] = star.new_move(origin, target)
        count += not board.is_full[target]
    return count


def _generate_hops(board: pointer[Board], origin: i32, moves: p_int) -> i32:
    """Breadth first, with the moves found so far as the queue.

    A hop goes two holes, so no chain ends beside its origin or hops over it.
    """
    reached = cython.declare(Holes)
    reached.halves[0] = reached.halves[1] = 0
    count: i32 = 0
    explored: i32 = 0
    hole: i32 = origin
    direction: i32
    while True:
        for direction in range(DIRECTIONS):
            over: i32 = _NEIGHBOURS[DIRECTIONS * hole + direction]
            landing: i32 = _NEIGHBOURS[DIRECTIONS * over + direction]
            can_hop: cython.bint = board.is_full[over] > board.is_full[landing]
            if can_hop and not star.holds(cython.address(reached), landing):
                star.toggle(cython.address(reached), landing)
                moves[count] = star.new_move(origin, landing)
                count += 1
        if explored == count:
            return count
        hole = star.target_of(moves[explored])
        explored += 1
