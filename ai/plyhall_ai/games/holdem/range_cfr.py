"""Discounted CFR for one street between two players, on all their hands at once.

Every node has a row with a number for each hand. `push_reach` fills the rows with the opponent's
reach probabilities, from the roots down. The caller turns each leaf's row into the player's
counterfactual values, and `pull_values` carries those back up.
"""

from collections.abc import Sequence

import cython
import numpy as np
from cython import float as f32
from cython import int as i32
from cython.cimports.libc.math import fabsf

# It keeps rows clear of denormal numbers, which are slow, and it breaks ties evenly.
_TINY = cython.declare(f32, 1e-9)


@cython.final
@cython.cclass
class RangeCfr:
    """A forest whose nodes are numbered breadth first, so that a node's children are in a run.

    The row of a child also stands for the move that leads to it.
    """

    width: i32
    movers: i32[::1]
    starts: i32[::1]
    """A node's children are from its entry up to the next node's."""
    regrets: f32[:, ::1]
    sums: f32[:, ::1]
    flows: f32[:, ::1]
    scales: f32[::1]
    rows = cython.declare(object, visibility="readonly")
    strategy_sums = cython.declare(object, visibility="readonly")

    def __init__(
        self, movers: Sequence[int], starts: Sequence[int], width: int, *, is_averaged: bool
    ) -> None:
        shape = len(movers), width
        self.width = width
        self.movers, self.starts = np.array(movers, np.int32), np.array(starts, np.int32)
        self.regrets = np.zeros(shape, np.float32)
        self.flows = self.rows = np.zeros(shape, np.float32)
        self.sums = self.strategy_sums = np.zeros(shape, np.float32) if is_averaged else None
        self.scales = np.zeros(width, np.float32)

    def push_reach(self, player: i32, weight: f32) -> None:
        """Adds the opponent's strategy to its average with this weight, or with 0 plays that."""
        node: i32
        child: i32
        hand: i32
        width: i32 = self.width
        for node in range(len(self.movers)):
            reach: cython.p_float = cython.address(self.flows[node, 0])
            if self.movers[node] == 1 - player:
                self._push_strategy(node, weight)
                continue
            for child in range(self.starts[node], self.starts[node + 1]):
                below: cython.p_float = cython.address(self.flows[child, 0])
                for hand in range(width):
                    below[hand] = reach[hand]

    def pull_values(self, player: i32, iteration: i32) -> None:
        """Updates the player's regrets. With `iteration` 0 it only values the average."""
        node: i32
        child: i32
        hand: i32
        width: i32 = self.width
        for node in range(len(self.movers) - 1, -1, -1):
            if self.movers[node] == player:
                self._pull_strategy(node, iteration)
            elif self.movers[node] >= 0:
                values: cython.p_float = cython.address(self.flows[node, 0])
                for hand in range(width):
                    values[hand] = 0
                for child in range(self.starts[node], self.starts[node + 1]):
                    below: cython.p_float = cython.address(self.flows[child, 0])
                    for hand in range(width):
                        values[hand] += below[hand]

    @cython.cfunc
    @cython.exceptval(check=False)
    def _shares(self, child: i32, is_average: cython.bint) -> cython.p_float:
        if is_average and self.strategy_sums is not None:
            return cython.address(self.sums[child, 0])
        return cython.address(self.regrets[child, 0])

    @cython.cfunc
    @cython.exceptval(check=False)
    def _match_regrets(self, node: i32, is_average: cython.bint) -> cython.p_float:
        """For each hand, the factor from `_positive` of a move's share to its probability."""
        child: i32
        hand: i32
        width: i32 = self.width
        scales: cython.p_float = cython.address(self.scales[0])
        for hand in range(width):
            scales[hand] = 0
        for child in range(self.starts[node], self.starts[node + 1]):
            shares: cython.p_float = self._shares(child, is_average)
            for hand in range(width):
                scales[hand] += _positive(shares[hand])
        for hand in range(width):
            scales[hand] = cython.cast(f32, 1) / scales[hand]
        return scales

    @cython.cfunc
    @cython.exceptval(check=False)
    def _push_strategy(self, node: i32, weight: f32) -> cython.void:
        child: i32
        hand: i32
        width: i32 = self.width
        tiny: f32 = _TINY
        reach: cython.p_float = cython.address(self.flows[node, 0])
        scales: cython.p_float = self._match_regrets(node, not weight)
        for child in range(self.starts[node], self.starts[node + 1]):
            shares: cython.p_float = self._shares(child, not weight)
            below: cython.p_float = cython.address(self.flows[child, 0])
            for hand in range(width):
                below[hand] = _positive(shares[hand]) * scales[hand] * (reach[hand] + tiny)
            if weight and self.strategy_sums is not None:
                sums: cython.p_float = cython.address(self.sums[child, 0])
                for hand in range(width):
                    sums[hand] += weight * below[hand]

    @cython.cfunc
    @cython.exceptval(check=False)
    def _pull_strategy(self, node: i32, iteration: i32) -> cython.void:
        child: i32
        hand: i32
        width: i32 = self.width
        values: cython.p_float = cython.address(self.flows[node, 0])
        scales: cython.p_float = self._match_regrets(node, not iteration)
        for hand in range(width):
            values[hand] = 0
        for child in range(self.starts[node], self.starts[node + 1]):
            shares: cython.p_float = self._shares(child, not iteration)
            below: cython.p_float = cython.address(self.flows[child, 0])
            for hand in range(width):
                values[hand] += _positive(shares[hand]) * scales[hand] * below[hand]
        if not iteration:
            return
        # Positive regrets keep t^1.5 / (t^1.5 + 1) of their size, and negative ones half.
        kept: f32 = 1 - 1 / (cython.cast(cython.double, iteration) ** 1.5 + 1)
        mean: f32 = (kept + 0.5) / 2
        spread: f32 = (kept - 0.5) / 2
        for child in range(self.starts[node], self.starts[node + 1]):
            regrets: cython.p_float = cython.address(self.regrets[child, 0])
            below = cython.address(self.flows[child, 0])
            for hand in range(width):
                regret: f32 = regrets[hand] + below[hand] - values[hand]
                regrets[hand] = mean * regret + spread * fabsf(regret)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _positive(share: f32) -> f32:
    """Twice the positive part, without a branch, so that the compiler can vectorise its loops."""
    return share + fabsf(share) + cython.cast(f32, 1e-9)
