"""The prior of each Go move, as virtual wins and losses with which its node begins."""

import cython
from cython import int as i32
from cython import pointer
from cython.cimports.plyhall_ai.games.go.ladders import is_caught_in_ladder, starts_ladder
from cython.cimports.plyhall_games.builtin.go import board as go
from cython.cimports.plyhall_games.builtin.go.board import POINTS, Board
from cython.cimports.plyhall_games.builtin.go.playout import tactics
from cython.cimports.plyhall_games.builtin.go.playout.patterns3x3 import pattern_table
from cython.cimports.plyhall_games.builtin.go.playout.tactics import Suggestions

_EVEN = cython.declare(cython.int, 6)  # As many wins as losses.
_CAPTURE = cython.declare(cython.int, 12)  # Twice this for more than one stone.
_LADDER = cython.declare(cython.int, 12)
_SHAPE = cython.declare(cython.int, 10)
_NEARNESS = cython.declare(cython.int, 5)  # For each step by which a move is nearer than four.
_LINE = cython.declare(cython.int, 12)
_SELF_ATARI = cython.declare(cython.int, 12)
_POINTLESS = cython.declare(cython.int, 60)
_MAX_DISTANCE = cython.declare(cython.int, 4)


def compute_priors(board: pointer[Board], priors: pointer[Priors]) -> cython.void:
    distances = cython.declare(cython.int[POINTS])
    point: i32
    for point in range(POINTS):
        priors.wins[point] = priors.losses[point] = _EVEN
        distances[point] = _MAX_DISTANCE
    if board.chain[board.last_move]:
        _measure_distances(board, board.last_move, 0, distances)
    for point in range(go.point_at(0, board.size)):
        if board.colour[point] == go.EMPTY:
            priors.wins[point] += _NEARNESS * (_MAX_DISTANCE - distances[point])
            _add_shape_prior(board, point, priors)
            _add_line_prior(board, point, priors)
        elif point and board.chain[point] == point:
            _add_tactical_priors(board, point, priors)
    priors.losses[go.PASS] += _POINTLESS // 2


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _measure_distances(
    board: pointer[Board], point: i32, distance: i32, distances: cython.p_int
) -> cython.void:
    """Finds the common-fate-graph distances from a point: a chain counts as one point."""
    distances[point] = distance
    direction: i32
    for direction in range(4):
        side: i32 = go.neighbour(point, direction)
        is_same_chain: cython.bint = board.chain[side] and board.chain[side] == board.chain[point]
        onward: i32 = distance if is_same_chain else distance + 1
        if board.colour[side] != go.EDGE and onward < distances[side]:
            _measure_distances(board, side, onward, distances)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_shape_prior(board: pointer[Board], point: i32, priors: pointer[Priors]) -> cython.void:
    if go.is_eye(board, point, board.mover):
        priors.wins[point], priors.losses[point] = 0, _POINTLESS
    elif tactics.liberties_after(board, point, board.mover, 2) < 2:
        priors.losses[point] += (
            _POINTLESS if tactics.is_bad_self_atari(board, point) else _SELF_ATARI
        )
    elif pattern_table()[board.around[point]]:
        priors.wins[point] += _SHAPE


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_line_prior(board: pointer[Board], point: i32, priors: pointer[Priors]) -> cython.void:
    """Away from other stones, the third and fourth lines are good and the lower ones bad."""
    column: i32 = go.column_of(point)
    row: i32 = go.row_of(point)
    line: i32 = 1 + min(column, row, board.size - 1 - column, board.size - 1 - row)
    if line > 4 or _has_stone_within(board, point, 2 if line == 1 else 3):
        return
    if line > 2:
        priors.wins[point] += _LINE
    else:
        priors.losses[point] += _LINE * (3 - line)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has_stone_within(board: pointer[Board], point: i32, steps: i32) -> cython.bint:
    column: i32 = go.column_of(point)
    row: i32 = go.row_of(point)
    other_row: i32
    other_column: i32
    for other_row in range(max(row - steps, 0), min(row + steps + 1, board.size)):
        reach: i32 = steps - abs(other_row - row)
        for other_column in range(max(column - reach, 0), min(column + reach + 1, board.size)):
            if board.chain[go.point_at(other_column, other_row)]:
                return True
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_tactical_priors(board: pointer[Board], chain: i32, priors: pointer[Priors]) -> cython.void:
    """Adds the priors for capturing, rescuing or laddering one chain."""
    liberties = cython.declare(cython.int[3])
    count: i32 = tactics.list_liberties(board, chain, liberties, 3)
    weight: i32 = min(board.chain_size[chain], 2)
    index: i32
    if board.colour[chain] != board.mover:
        if count == 1:
            priors.wins[liberties[0]] += _CAPTURE * weight
        for index in range(2 if count == 2 else 0):
            if starts_ladder(board, chain, liberties[index]):
                priors.wins[liberties[index]] += _LADDER * weight
    elif count == 1 and is_caught_in_ladder(board, chain):
        priors.losses[liberties[0]] += 2 * _LADDER
    elif count == 1:
        rescues = cython.declare(Suggestions)
        rescues.count = 0
        tactics.suggest_rescues(board, chain, cython.address(rescues))
        for index in range(rescues.count):
            priors.wins[rescues.points[index]] += _CAPTURE * weight
