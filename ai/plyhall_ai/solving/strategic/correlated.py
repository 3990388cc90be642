"""The correlated equilibrium with the greatest total payoff.

A mediator draws a cell and tells each player only its own strategy. Nobody may gain by disobeying.
"""

from typing import NamedTuple

import numpy as np

from plyhall_ai.solving.strategic.best_responses import payoff_array
from plyhall_ai.solving.strategic.linear_programs import best_distribution
from plyhall_ai.solving.strategies.strategy import Number, Values, expectation
from plyhall_games.matrices.matrix import Cell, Matrix

_MAX_COEFFICIENTS = 2_000_000


class Correlated(NamedTuple):
    probabilities: dict[Cell, Number]
    value: Values
    regret: Number

    @property
    def exact(self) -> bool:
        return not any(isinstance(each, float) for each in self.probabilities.values())


def best_correlated(matrix: Matrix) -> Correlated | None:
    """The equilibrium, or `None` if the game is too large."""
    if len(matrix.payoffs) * sum(count**2 for count in matrix.shape) > _MAX_COEFFICIENTS:
        return None
    blocks = []
    for seat, count in enumerate(matrix.shape):
        payoffs = np.moveaxis(payoff_array(matrix, seat), seat, 0)
        for told in range(count):
            losses = np.zeros((count, *payoffs.shape), dtype=object)
            losses[:, told] = payoffs[told] - payoffs
            blocks.append(np.moveaxis(losses, 1, seat + 1).reshape(count, -1))
    totals = np.array(list(map(sum, matrix.payoffs)), dtype=object)
    if (found := best_distribution(totals, np.vstack(blocks))) is None:
        return None
    drawn = {cell: each for cell, each in zip(matrix.cells(), found, strict=True) if each}
    regret = max(_gain(matrix, drawn, seat) for seat in range(len(matrix.seats)))
    return Correlated(drawn, expectation(found, matrix.payoffs), regret)


def _gain(matrix: Matrix, drawn: dict[Cell, Number], seat: int) -> Number:
    """What a seat gains by answering each instruction as it likes best."""
    gains: dict[int, list[Number]] = {cell[seat]: [0] * matrix.shape[seat] for cell in drawn}
    for cell, probability in drawn.items():
        for other in range(matrix.shape[seat]):
            instead = matrix[(*cell[:seat], other, *cell[seat + 1 :])][seat]
            gains[cell[seat]][other] += probability * (instead - matrix[cell][seat])
    return sum(map(max, gains.values()))
