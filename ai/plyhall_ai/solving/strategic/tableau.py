"""A player's best-response polytope in a two-player game, walked by exact integer pivoting.

With the opponent's payoffs B made positive, the row player's polytope is x >= 0, B'x <= 1. Each
strategy of either player is a label. A point has a row's label if it never plays that row, and
a column's if that column is a best response to it. Two points other than the origins are an
equilibrium, once scaled to total 1, exactly when they have every label between them.
"""

import math
from fractions import Fraction
from typing import NamedTuple, Self

from plyhall_ai.solving.strategic.best_responses import payoff_array
from plyhall_games.matrices.matrix import Matrix
from plyhall_games.trees.exact_numbers import Exact, simplest


class Tableau(NamedTuple):
    """A vertex. A label's variable is a probability or a slack, and is 0 unless it is basic."""

    rows: list[list[int]]
    """A column for each label, and last the right-hand side, all times `determinant`."""
    basis: tuple[int, ...]
    determinant: int
    own: range
    """The labels of the player's own strategies."""
    slacks: range

    @classmethod
    def at_origin(cls, matrix: Matrix, seat: int) -> Self:
        labels = range(matrix.shape[0]), range(matrix.shape[0], sum(matrix.shape))
        payoffs = payoff_array(matrix, 1 - seat)
        least, rows = payoffs.min() - 1, []
        for index, against in enumerate((payoffs if seat else payoffs.T) - least):
            scale = math.lcm(*(each.denominator for each in against))
            own = [int(each * scale) for each in against]
            slacks = [int(index == other) for other in range(len(labels[1 - seat]))]
            rows.append([*slacks, *own, scale] if seat else [*own, *slacks, scale])
        return cls(rows, tuple(labels[1 - seat]), 1, labels[seat], labels[1 - seat])

    def leaving_row(self, entering: int) -> int:
        """The lexicographic ratio test, which breaks a degenerate game's ties consistently."""
        tied = [index for index, row in enumerate(self.rows) if row[entering] > 0]
        for column in (-1, *self.slacks):
            if len(tied) == 1:
                break
            least = tied[:1]
            for index in tied[1:]:
                row, best = self.rows[index], self.rows[least[0]]
                difference = row[column] * best[entering] - best[column] * row[entering]
                if difference <= 0:
                    least = [*least, index] if difference == 0 else [index]
            tied = least
        return tied[0]

    def pivoted(self, entering: int, leaving_row: int) -> Self:
        """The next vertex. Every division is exact, so entries stay determinants of the game."""
        pivot_row, old = self.rows[leaving_row], self.determinant
        pivot, rows = pivot_row[entering], []
        for row in self.rows:
            factor, pairs = row[entering], zip(row, pivot_row, strict=True)
            rows.append(
                row if row is pivot_row else [(a * pivot - factor * b) // old for a, b in pairs]
            )
        basis = (*self.basis[:leaving_row], entering, *self.basis[leaving_row + 1 :])
        return self._replace(rows=rows, basis=basis, determinant=pivot)

    def missing_labels(self) -> frozenset[int]:
        return frozenset(label for label, row in zip(self.basis, self.rows, strict=True) if row[-1])

    def weights(self) -> list[int]:
        """Numbers in proportion to the probabilities of the player's strategies."""
        basic = {label: row[-1] for label, row in zip(self.basis, self.rows, strict=True)}
        return [basic.get(label, 0) for label in self.own]

    def strategy(self) -> tuple[Exact, ...]:
        return mixed_strategy(self.weights())


def mixed_strategy(weights: list[int]) -> tuple[Exact, ...]:
    total = sum(weights)
    return tuple(simplest(Fraction(each, total)) for each in weights)
