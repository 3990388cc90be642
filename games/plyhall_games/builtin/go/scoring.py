"""The estimate that gives a count its first marks, and a fast area count for playouts.

The estimate is frozen, with all of `playout/`: a stored `pass pass accept accept` accepts its
marks, so any change would alter the results of old games. tests/promises holds it to them.
"""

from typing import Any

import cython
from cython import int as i32
from cython import pointer
from cython import ulonglong as u64
from cython.cimports.plyhall_games.builtin.go import board as go
from cython.cimports.plyhall_games.builtin.go.board import POINTS, Board
from cython.cimports.plyhall_games.builtin.go.make_move import copy_board, set_up
from cython.cimports.plyhall_games.builtin.go.playout.policy import (
    MAX_PLAYOUT_MOVES,
    area_lead,
    play_out,
)

# Playouts times the board's area. A server does this between moves, so it takes milliseconds.
_PLAYOUT_POINTS = cython.declare(cython.int, 24_000)
# A chain is dead if the opponent's ownership of it is above this: about two playouts in three.
_DEAD_THRESHOLD = cython.declare(cython.double, 0.3)


def estimate_ownership(board: pointer[Board], komi: cython.double, estimate: Any) -> cython.void:
    """Plays the board out many times. The answer depends on the stones alone."""
    start = cython.declare(Board)
    end = cython.declare(Board)
    moves = cython.declare(cython.int[MAX_PLAYOUT_MOVES])
    set_up(cython.address(start), board.size, board.colour)
    rng: u64 = start.key
    playouts: i32 = _PLAYOUT_POINTS // (board.size * board.size)
    point: i32
    for point in range(POINTS):
        estimate.ownership[point] = 0
    wins: i32 = 0
    for _ in range(playouts):
        start.mover = go.opponent(start.mover)
        copy_board(cython.address(end), cython.address(start))
        play_out(cython.address(end), cython.address(rng), moves, POINTS)
        wins += area_lead(cython.address(end)) > komi
        for point in range(POINTS):
            estimate.ownership[point] += go.area_owner(cython.address(end), point)
    for point in range(POINTS):
        estimate.ownership[point] /= playouts
    estimate.black_wins = cython.cast(cython.double, wins) / playouts


def remove_dead(board: pointer[Board], estimate: Any, cleared: pointer[Board]) -> cython.void:
    colours = cython.declare(cython.ushort[POINTS])
    point: i32
    for point in range(POINTS):
        colours[point] = board.colour[point]
        if board.chain[point] and _is_dead(board, estimate, board.chain[point]):
            colours[point] = go.EMPTY
    set_up(cleared, board.size, colours)


def count_areas(board: pointer[Board], owners: cython.p_int) -> i32:
    """Gives each point the colour that alone reaches it, or `EMPTY`. Returns Black's lead."""
    point: i32
    for point in range(POINTS):
        owners[point] = board.colour[point] if board.chain[point] else go.EMPTY
    for point in range(POINTS):
        if board.chain[point]:
            _spread(board, owners, point, board.colour[point])
    lead: i32 = 0
    for point in range(POINTS):
        if owners[point] == go.BLACK | go.WHITE:
            owners[point] = go.EMPTY
        lead += go.sign_of(owners[point])
    return lead


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _spread(board: pointer[Board], owners: cython.p_int, point: i32, colour: i32) -> cython.void:
    direction: i32
    for direction in range(4):
        side: i32 = go.neighbour(point, direction)
        if board.colour[side] == go.EMPTY and not owners[side] & colour:
            owners[side] |= colour
            _spread(board, owners, side, colour)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_dead(board: pointer[Board], estimate: pointer[OwnershipTally], chain: i32) -> cython.bint:
    ownership: cython.double = 0
    stone: i32 = chain
    for _ in range(board.chain_size[chain]):
        ownership += estimate.ownership[stone]
        stone = board.next_stone[stone]
    return -ownership * go.sign_of(board.colour[chain]) > _DEAD_THRESHOLD * board.chain_size[chain]
