"""The conditions and margins of forward pruning and reductions, in evaluation units.

An `refined_eval` is the static evaluation, improved by the transposition table's score.
"""

from __future__ import annotations

import math

import cython
from cython import bint, pointer
from cython import int as i32
from cython.cimports.plyhall_ai.core.scores import UNBOUNDED
from cython.cimports.plyhall_ai.search.alphabeta.move_scores import KILLER, QUIET_LIMIT
from cython.cimports.plyhall_ai.search.alphabeta.node import Node

_REDUCTIONS = cython.declare(
    cython.int[64][64],
    [
        [
            int(0.75 + math.log(max(depth, 1)) * math.log(move_index + 1) / 2.5)
            for move_index in range(64)
        ]
        for depth in range(64)
    ],
)


def reverse_futility(node: pointer[Node], refined_eval: i32) -> bint:
    """Reverse futility pruning: so near the horizon, a lead this large will not be lost."""
    return node.depth <= 6 and refined_eval - 100 * node.depth + 55 * node.improving >= node.beta


def null_move_reduction(node: pointer[Node]) -> i32:
    """The null move's reduction.

    It does not grow with the lead, because a side that has just accepted a sacrifice leads by
    much.
    """
    return 3 + node.depth // 4


def should_skip_quiets(node: pointer[Node]) -> bint:
    """Whether to prune the node's remaining quiet moves, other than checks."""
    return _late_move_prune(node) or _futility_prune(node)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _late_move_prune(node: pointer[Node]) -> bint:
    """Late move pruning: near the horizon, a quiet move this late in the order is seldom best."""
    return node.move_index >= (4 + node.depth * node.depth) // (2 - node.improving)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _futility_prune(node: pointer[Node]) -> bint:
    """Futility pruning: in the plies that it would get, a quiet move will not close a wide gap."""
    plies: i32 = _lmr_depth(node)
    return plies <= 5 and node.static_eval + 110 + 90 * plies <= node.alpha


def history_prune(node: pointer[Node], history_score: i32) -> bint:
    """History pruning: near the horizon, a move with a very bad history is skipped."""
    return node.depth <= 4 and history_score < -3500 * node.depth


def see_margin(node: pointer[Node], quiet: bint) -> i32:
    """SEE pruning: the material that a move may lose. A sacrifice needs depth to pay off."""
    if node.depth > 5:
        return UNBOUNDED
    return 25 * _lmr_depth(node) * _lmr_depth(node) if quiet else 100 * node.depth


def lmr_reduction(node: pointer[Node], history_score: i32, gives_check: bint) -> i32:
    """Late move reductions (LMR): late moves are seldom best, so are first searched less deeply.

    Checks and sacrifices are not reduced, because their point shows only at full depth.
    """
    is_forcing: bint = gives_check or node.move_score < -QUIET_LIMIT
    if is_forcing or node.depth < 3 or node.move_index < 1 + node.pv_node + (node.ply == 0):
        return 0
    plies: i32 = _base_reduction(node) + node.cut_node + (not node.improving)
    plies -= node.pv_node + node.in_check + (node.move_score >= KILLER)
    return max(0, min(plies - history_score // 8192, node.depth - 2 if node.ply else 1))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _base_reduction(node: pointer[Node]) -> i32:
    return _REDUCTIONS[min(node.depth, 63)][min(node.move_index, 63)]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _lmr_depth(node: pointer[Node]) -> i32:
    return max(0, node.depth - _base_reduction(node))
