"""A best-response polytope in floating point, for games too large to pivot on exactly."""

from typing import NamedTuple, Self

import numpy as np

from plyhall_ai.solving.numerical.path_form import Floats
from plyhall_ai.solving.strategic.best_responses import payoff_array
from plyhall_games.matrices.matrix import Matrix

_PERTURBATION = 1e-7
_ZERO = 1e-11


class FloatTableau(NamedTuple):
    """A vertex, as in `Tableau`. A second right-hand side, slightly perturbed, breaks the ties."""

    rows: Floats
    basis: tuple[int, ...]
    own: range

    @classmethod
    def at_origin(cls, matrix: Matrix, seat: int) -> Self:
        labels = range(matrix.shape[0]), range(matrix.shape[0], sum(matrix.shape))
        exact = payoff_array(matrix, 1 - seat)
        gains = (exact - exact.min()).astype(float)
        own = 1 + (gains if seat else gains.T) / (gains.max() or 1)
        slacks, ones = np.eye(len(own)), np.ones((len(own), 1))
        perturbed = ones + _PERTURBATION * np.random.default_rng(seat).random(ones.shape)
        columns = [slacks, own] if seat else [own, slacks]
        return cls(np.hstack([*columns, perturbed, ones]), tuple(labels[1 - seat]), labels[seat])

    def leaving_row(self, entering: int) -> int:
        column, ratios = self.rows[:, entering], np.full(len(self.rows), np.inf)
        return int(np.divide(self.rows[:, -2], column, out=ratios, where=column > _ZERO).argmin())

    def pivoted(self, entering: int, leaving_row: int) -> Self:
        pivot_row = self.rows[leaving_row] / self.rows[leaving_row, entering]
        rows = self.rows - np.outer(self.rows[:, entering], pivot_row)
        rows[leaving_row] = pivot_row
        basis = (*self.basis[:leaving_row], entering, *self.basis[leaving_row + 1 :])
        return self._replace(rows=rows, basis=basis)

    def strategy(self) -> list[float]:
        weights = np.zeros(self.rows.shape[1])
        weights[list(self.basis)] = np.where(self.rows[:, -1] > _ZERO, self.rows[:, -1], 0)
        return list(map(float, weights[self.own] / weights[self.own].sum()))
