"""When a move or a whole node is not worth a full search. Margins are in evaluation units.

An `outlook` is the node's estimate, improved by what the table remembers. A `standing` is a
move's history, as `Ordering.standing` gives it.
"""

from __future__ import annotations

import math

import cython
from cython import bint, pointer
from cython import int as i32
from cython.cimports.plyhall_ai.core.scores import UNBOUNDED
from cython.cimports.plyhall_ai.search.alphabeta.node import Node
from cython.cimports.plyhall_ai.search.alphabeta.ordering.move_scores import KILLER, QUIET_LIMIT

_REDUCTIONS = cython.declare(
    cython.int[64][64],
    [
        [int(0.75 + math.log(max(depth, 1)) * math.log(seen + 1) / 2.5) for seen in range(64)]
        for depth in range(64)
    ],
)


def is_far_ahead(node: pointer[Node], outlook: i32) -> bint:
    """Reverse futility: so near the horizon, a lead this large will not be lost."""
    return node.depth <= 6 and outlook - 100 * node.depth + 55 * node.improving >= node.beta


def pass_reduction(node: pointer[Node]) -> i32:
    """It does not grow with the lead: a side that has just taken a sacrifice leads by much."""
    return 3 + node.depth // 4


def has_no_use_for_dull_moves(node: pointer[Node]) -> bint:
    """A dull move is quiet, and threatens nothing."""
    return _is_too_late(node) or _is_futile(node)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_too_late(node: pointer[Node]) -> bint:
    """Late-move pruning: near the horizon, a dull move this far down the order is never best."""
    return node.seen >= (4 + node.depth * node.depth) // (2 - node.improving)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_futile(node: pointer[Node]) -> bint:
    """Futility: in the plies that it would be given, a dull move will not close a wide gap."""
    plies: i32 = _plies_left(node)
    return plies <= 5 and node.estimate + 110 + 90 * plies <= node.alpha


def has_failed_too_often(node: pointer[Node], standing: i32) -> bint:
    return node.depth <= 4 and standing < -3500 * node.depth


def affordable_loss(node: pointer[Node], quiet: bint) -> i32:
    """What a move may give away at once: a sacrifice needs plies in which to pay."""
    if node.depth > 5:
        return UNBOUNDED
    return 25 * _plies_left(node) * _plies_left(node) if quiet else 100 * node.depth


def late_reduction(node: pointer[Node], standing: i32, threatens: bint) -> i32:
    """Late moves are seldom best, so they get a shallower look first.

    A threat or a sacrifice gets its full depth, since that is where its point lies.
    """
    is_forcing: bint = threatens or node.rank < -QUIET_LIMIT
    if is_forcing or node.depth < 3 or node.seen < 1 + node.principal + (node.ply == 0):
        return 0
    plies: i32 = _usual_reduction(node) + node.expects_cutoff + (not node.improving)
    plies -= node.principal + node.threatened + (node.rank >= KILLER)
    return max(0, min(plies - standing // 8192, node.depth - 2 if node.ply else 1))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _usual_reduction(node: pointer[Node]) -> i32:
    return _REDUCTIONS[min(node.depth, 63)][min(node.seen, 63)]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _plies_left(node: pointer[Node]) -> i32:
    return max(0, node.depth - _usual_reduction(node))
