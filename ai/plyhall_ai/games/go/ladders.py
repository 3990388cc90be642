"""Ladder reading. Ladders are too long and too exact for a rollout to get right."""

import cython
from cython import int as i32
from cython import pointer
from cython.cimports.plyhall_games.builtin.go import board as go
from cython.cimports.plyhall_games.builtin.go.board import Board
from cython.cimports.plyhall_games.builtin.go.make_move import apply_move, copy_board
from cython.cimports.plyhall_games.builtin.go.playout import tactics
from cython.cimports.plyhall_games.builtin.go.playout.tactics import Suggestions

# Enough to cross the largest board. Each one holds a board on the stack.
_MAX_ATARIS = cython.declare(cython.int, 56)


def is_caught_in_ladder(board: pointer[Board], stone: i32) -> cython.bint:
    """Whether the mover's chain, which is in atari, is lost even if it runs."""
    future = cython.declare(Board)
    ataris_left: i32 = _MAX_ATARIS
    copy_board(cython.address(future), board)
    return _is_caught(cython.address(future), stone, cython.address(ataris_left))


def starts_ladder(board: pointer[Board], stone: i32, atari: i32) -> cython.bint:
    """Whether the mover catches a chain with two liberties by playing on `atari`."""
    ataris_left: i32 = _MAX_ATARIS
    return _catches(board, stone, atari, cython.address(ataris_left))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _catches(
    board: pointer[Board], stone: i32, atari: i32, ataris_left: cython.p_int
) -> cython.bint:
    if not ataris_left[0] or not go.is_playable(board, atari):
        return False
    ataris_left[0] -= 1
    future = cython.declare(Board)
    copy_board(cython.address(future), board)
    apply_move(cython.address(future), atari)
    return _is_caught(cython.address(future), stone, ataris_left)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_caught(board: pointer[Board], stone: i32, ataris_left: cython.p_int) -> cython.bint:
    """Whether the chain cannot escape. It plays the chain's move on the given board."""
    chain: i32 = board.chain[stone]
    if not go.is_in_atari(board, chain):
        return False
    rescues = cython.declare(Suggestions)
    rescues.count = 0
    tactics.suggest_rescues(board, chain, cython.address(rescues))
    if rescues.count != 1 or rescues.points[0] != go.last_liberty(board, chain):
        return rescues.count == 0
    apply_move(board, rescues.points[0])
    liberties = cython.declare(cython.int[3])
    if tactics.list_liberties(board, board.chain[stone], liberties, 3) != 2:
        return False
    index: i32
    for index in range(2):
        is_way_out: cython.bint = go.empty_sides(board, liberties[1 - index]) >= 3
        if not is_way_out and _catches(board, stone, liberties[index], ataris_left):
            return True
    return False
