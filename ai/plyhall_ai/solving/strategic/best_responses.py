"""Best responses in a matrix, and from them the pure equilibria and a mixed profile's regret."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plyhall_ai.solving.strategies.regret import Equilibrium
from plyhall_ai.solving.strategies.strategy import Number, Strategy
from plyhall_games.matrices.matrix import Cell, Matrix


def payoff_array(matrix: Matrix, seat: int) -> NDArray[Any]:
    """One seat's exact payoffs, with an axis for each seat."""
    return np.array([cell[seat] for cell in matrix.payoffs], dtype=object).reshape(matrix.shape)


def best_responses(matrix: Matrix) -> list[NDArray[np.bool_]]:
    """For each seat, whether each cell is its best response to the others' strategies there."""
    arrays = (payoff_array(matrix, seat) for seat in range(len(matrix.seats)))
    return [own == own.max(axis=seat, keepdims=True) for seat, own in enumerate(arrays)]


def pure_equilibria(matrix: Matrix) -> list[Cell]:
    return list(map(tuple, np.argwhere(np.all(best_responses(matrix), axis=0)).tolist()))


def checked(matrix: Matrix, profile: Strategy) -> Equilibrium:
    """The values and the regret of a mixed strategy for each seat, straight from the definition."""
    values, gains = [], []
    for seat in range(len(matrix.seats)):
        earnings = _earnings(matrix, profile, seat)
        values.append(sum(a * b for a, b in zip(profile[seat], earnings, strict=True) if a))
        gains.append(max(earnings) - values[-1])
    return Equilibrium(profile, tuple(values), max(0, *gains))


def _earnings(matrix: Matrix, profile: Strategy, seat: int) -> Sequence[Number]:
    """What each of a seat's pure strategies earns against the others' mixed ones."""
    others = [other for other in range(len(matrix.seats)) if other != seat]
    supports = [[pair for pair in enumerate(profile[other]) if pair[1]] for other in others]
    earnings: list[Number] = [0] * matrix.shape[seat]
    for choices in itertools.product(*supports):
        cell = [strategy for strategy, _ in choices]
        probability = math.prod(each for _, each in choices)
        for own in range(len(earnings)):
            earnings[own] += probability * matrix[(*cell[:seat], own, *cell[seat:])][seat]
    return earnings
