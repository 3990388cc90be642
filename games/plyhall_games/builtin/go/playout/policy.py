"""The playout policy: local replies by atari, nakade and 3x3 pattern, or else a random move.

The rules use playouts to propose dead stones, and the AI to judge its moves.
"""

from typing import Any

import cython
from cython import int as i32
from cython import pointer
from cython import ulonglong as u64
from cython.cimports.plyhall_games.builtin.go import board as go
from cython.cimports.plyhall_games.builtin.go.board import Board
from cython.cimports.plyhall_games.builtin.go.make_move import apply_move
from cython.cimports.plyhall_games.builtin.go.playout import tactics
from cython.cimports.plyhall_games.builtin.go.playout.patterns3x3 import pattern_table
from cython.cimports.plyhall_games.builtin.go.playout.tactics import Suggestions

_PATTERNS = cython.declare(cython.pointer[cython.uchar], pattern_table())

# How often each heuristic is tried. One that always applied would repeat its mistakes.
_ATARI_PERCENT = cython.declare(cython.int, 92)
_RACE_PERCENT = cython.declare(cython.int, 60)
_PATTERN_PERCENT = cython.declare(cython.int, 95)


def play_out(board: pointer[Board], rng: Any, moves: cython.p_int, decisive_lead: i32) -> i32:
    """Plays until both pass, or one side has that many more stones. Returns how many `moves`."""
    count: i32 = 0
    passes: i32 = 0
    while passes < 2 and count < 3 * board.size * board.size:
        move: i32 = _local_reply(board, rng) or _random_move(board, rng)
        captured: i32 = apply_move(board, move)
        moves[count] = move
        count += 1
        passes = passes + 1 if move == go.PASS else 0
        if captured and abs(board.stone_lead) >= decisive_lead:
            break
    return count


def area_lead(board: pointer[Board]) -> i32:
    """Black's lead in area, before komi, on a board that is played out."""
    lead: i32 = board.stone_lead
    index: i32
    for index in range(board.empty_count):
        lead += go.area_owner(board, board.empties[index])
    return lead


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _random_below(rng: cython.pointer[u64], bound: i32) -> i32:
    """A linear congruential generator, of which only the high bits are used."""
    rng[0] = rng[0] * cython.cast(u64, 6364136223846793005) + 1
    return (rng[0] >> 32) * bound >> 32


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _local_reply(board: pointer[Board], rng: cython.pointer[u64]) -> i32:
    """An answer to the last move, the most urgent kind first; `PASS` if it needs none."""
    last: i32 = board.last_move
    if last == go.PASS:
        return go.PASS
    moves = cython.declare(Suggestions)
    moves.count = 0
    move: i32 = go.PASS
    if _random_below(rng, 100) < _ATARI_PERCENT:
        tactics.suggest_ataris(board, last, cython.address(moves))
        move = _pick(board, rng, cython.address(moves))
    if not move:
        tactics.suggest_vital_points(board, last, cython.address(moves))
        move = _pick(board, rng, cython.address(moves))
    if not move and _random_below(rng, 100) < _RACE_PERCENT:
        tactics.suggest_races(board, last, cython.address(moves))
        move = _pick(board, rng, cython.address(moves))
    if not move and _random_below(rng, 100) < _PATTERN_PERCENT:
        _suggest_patterns(board, last, cython.address(moves))
        move = _pick(board, rng, cython.address(moves))
    if not move and board.move_before != go.PASS:
        tactics.suggest_ataris(board, board.move_before, cython.address(moves))
        move = _pick(board, rng, cython.address(moves))
    return move


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _suggest_patterns(board: pointer[Board], last: i32, moves: pointer[Suggestions]) -> cython.void:
    direction: i32
    for direction in range(8):
        point: i32 = go.neighbour(last, direction)
        moves.points[moves.count] = point
        moves.count += (board.colour[point] == go.EMPTY) & _PATTERNS[board.around[point]]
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
def _pick(board: pointer[Board], rng: cython.pointer[u64], moves: pointer[Suggestions]) -> i32:
    """A random playable suggestion, or `PASS`, in which case the list is left empty."""
    while moves.count:
        index: i32 = _random_below(rng, moves.count)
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
def _random_move(board: pointer[Board], rng: cython.pointer[u64]) -> i32:
    """A uniformly random legal move that is no self-atari and fills no eye of the mover's."""
    untried: i32 = board.empty_count
    while untried:
        index: i32 = _random_below(rng, untried)
        point: i32 = board.empties[index]
        if go.empty_sides(board, point) >= 2 or (
            not go.is_eye(board, point, board.mover)
            and go.is_playable(board, point)
            and not tactics.is_bad_self_atari(board, point)
        ):
            return point
        untried -= 1
        other: i32 = board.empties[untried]
        board.empties[index], board.place_in_empties[other] = other, index
        board.empties[untried], board.place_in_empties[point] = point, untried
    return go.PASS
