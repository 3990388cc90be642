"""Plays a game out quickly, as a weak player with good reflexes would.

The rules use playouts to propose dead stones, and the AI to judge its moves.
"""

# mypy: disable-error-code="misc, no-any-return, valid-type, index"
from __future__ import annotations

from typing import Any

import cython
from cython import int as i32
from cython import pointer
from cython import ulonglong as u64
from cython.cimports.plyhall_games.builtin.go import board as go
from cython.cimports.plyhall_games.builtin.go import tactics
from cython.cimports.plyhall_games.builtin.go.board import Board
from cython.cimports.plyhall_games.builtin.go.make_move import apply_move
from cython.cimports.plyhall_games.builtin.go.patterns3x3 import good_shapes
from cython.cimports.plyhall_games.builtin.go.tactics import Suggestions

_GOOD_SHAPES = cython.declare(cython.pointer[cython.uchar], good_shapes())

# A reflex that never failed would repeat its mistakes in every playout. These are in percent.
_ANSWERS_ATARIS = cython.declare(cython.int, 92)
_RUNS_RACES = cython.declare(cython.int, 60)
_PLAYS_SHAPES = cython.declare(cython.int, 95)


def play_out(board: pointer[Board], dice: Any, moves: cython.p_int, decisive_lead: i32) -> i32:
    """Plays until both pass, or one side has that many more stones. Returns how many `moves`."""
    count: i32 = 0
    passes: i32 = 0
    while passes < 2 and count < 3 * board.size * board.size:
        move: i32 = _reflex(board, dice) or _any_sensible_move(board, dice)
        captured: i32 = apply_move(board, move)
        moves[count] = move
        count += 1
        passes = passes + 1 if move == go.PASS else 0
        if captured and abs(board.stone_lead) >= decisive_lead:
            break
    return count


def area_lead(board: pointer[Board]) -> i32:
    """Black's, before komi, on a board that is played out."""
    lead: i32 = board.stone_lead
    index: i32
    for index in range(board.empty_count):
        lead += go.area_owner(board, board.empties[index])
    return lead


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _roll(dice: cython.pointer[u64], sides: i32) -> i32:
    """A linear congruential generator, of which only the high bits are used."""
    dice[0] = dice[0] * cython.cast(u64, 6364136223846793005) + 1
    return (dice[0] >> 32) * sides >> 32


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _reflex(board: pointer[Board], dice: cython.pointer[u64]) -> i32:
    """An answer to the last move, the most urgent kind first; `PASS` if it needs none."""
    last: i32 = board.last_move
    if last == go.PASS:
        return go.PASS
    moves = cython.declare(Suggestions)
    moves.count = 0
    move: i32 = go.PASS
    if _roll(dice, 100) < _ANSWERS_ATARIS:
        tactics.suggest_ataris(board, last, cython.address(moves))
        move = _pick(board, dice, cython.address(moves))
    if not move:
        tactics.suggest_vital_points(board, last, cython.address(moves))
        move = _pick(board, dice, cython.address(moves))
    if not move and _roll(dice, 100) < _RUNS_RACES:
        tactics.suggest_races(board, last, cython.address(moves))
        move = _pick(board, dice, cython.address(moves))
    if not move and _roll(dice, 100) < _PLAYS_SHAPES:
        _suggest_shapes(board, last, cython.address(moves))
        move = _pick(board, dice, cython.address(moves))
    if not move and board.move_before != go.PASS:
        tactics.suggest_ataris(board, board.move_before, cython.address(moves))
        move = _pick(board, dice, cython.address(moves))
    return move


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _suggest_shapes(board: pointer[Board], last: i32, moves: pointer[Suggestions]) -> cython.void:
    direction: i32
    for direction in range(8):
        point: i32 = go.neighbour(last, direction)
        moves.points[moves.count] = point
        moves.count += (board.colour[point] == go.EMPTY) & _GOOD_SHAPES[board.around[point]]
    index: i32 = moves.count
    while index:
        index -= 1
        if tactics.liberties_after(board, moves.points[index], board.mover, 2) < 2:
            moves.count -= 1
            moves.points[index] = moves.points[moves.count]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _pick(board: pointer[Board], dice: cython.pointer[u64], moves: pointer[Suggestions]) -> i32:
    """One that can be played; or else `PASS`, and then the suggestions are left empty."""
    while moves.count:
        index: i32 = _roll(dice, moves.count)
        point: i32 = moves.points[index]
        if go.is_playable(board, point) and not go.is_eye(board, point, board.mover):
            return point
        moves.count -= 1
        moves.points[index] = moves.points[moves.count]
    return go.PASS


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _any_sensible_move(board: pointer[Board], dice: cython.pointer[u64]) -> i32:
    """Each point that is turned down goes to the end of the list, so all have an equal chance."""
    untried: i32 = board.empty_count
    while untried:
        index: i32 = _roll(dice, untried)
        point: i32 = board.empties[index]
        if go.empty_sides(board, point) >= 2 or (
            not go.is_eye(board, point, board.mover)
            and go.is_playable(board, point)
            and not tactics.is_blunder(board, point)
        ):
            return point
        untried -= 1
        other: i32 = board.empties[untried]
        board.empties[index], board.place_in_empties[other] = other, index
        board.empties[untried], board.place_in_empties[point] = point, untried
    return go.PASS
