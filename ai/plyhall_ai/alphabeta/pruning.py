"""When a move or a whole node is not worth a full search. Margins are in evaluation units."""

from __future__ import annotations

import math

import cython
from cython import bint, pointer
from cython import int as i32

if not cython.compiled:
    from plyhall_ai.alphabeta.node import Node
    from plyhall_ai.scores import PROVEN
else:
    from cython.cimports.plyhall_ai.alphabeta.node import Node
    from cython.cimports.plyhall_ai.scores import PROVEN

_REDUCTIONS = cython.declare(
    cython.int[64][64],
    [
        [int(0.6 + math.log(max(depth, 1)) * math.log(max(index, 1)) / 2.6) for index in range(64)]
        for depth in range(64)
    ],
)


def is_far_ahead(node: pointer[Node]) -> bint:
    """Reverse futility: so near the horizon, a lead this large will not be lost."""
    return (
        node.depth <= 5
        and abs(node.beta) < PROVEN
        and node.estimate - 110 * node.depth >= node.beta
    )


def is_futile(node: pointer[Node], index: i32) -> bint:
    """Near the horizon, a dull move will not close a wide gap, nor will a very late one matter."""
    if node.depth > 4:
        return False
    hopeless: bint = node.estimate + 80 + 110 * node.depth <= node.alpha
    return hopeless or index >= 6 + 4 * node.depth * node.depth


def late_reduction(node: pointer[Node], index: i32) -> i32:
    """Late moves are seldom best, so they get a shallower look first."""
    if node.depth < 3 or index < 3 or node.threatened:
        return 0
    plies: i32 = _REDUCTIONS[min(node.depth, 63)][min(index, 63)] - node.principal
    return max(0, min(plies, node.depth - 2))
