"""Iterated elimination of dominated strategies: strictly dominated ones first, then weakly."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from plyhall_ai.solving.strategic.best_responses import payoff_array
from plyhall_games.matrices.matrix import Matrix
from plyhall_games.trees.exact_numbers import Exact, simplest

_MAX_LINEAR_PROGRAMS = 300


class Elimination(NamedTuple):
    round: int
    seat: int
    strategy: int
    by: dict[int, Exact]
    """The strategy that dominates it, or a mixture of several."""
    is_strict: bool


def eliminations(matrix: Matrix) -> list[Elimination]:
    """Each round removes, for all players at once, what is dominated among what is left."""
    game, steps = _RemainingGame(matrix), list[Elimination]()
    while True:
        number = steps[-1].round + 1 if steps else 1
        found = game.dominated(number, strictly=True) or game.dominated(number, strictly=False)
        if not found:
            return steps
        steps += found
        for step in found:
            game.left[step.seat].remove(step.strategy)


def survivors(matrix: Matrix, steps: Sequence[Elimination]) -> list[list[int]]:
    removed = {(step.seat, step.strategy) for step in steps}
    return [
        [each for each in range(count) if (seat, each) not in removed]
        for seat, count in enumerate(matrix.shape)
    ]


class _RemainingGame:
    def __init__(self, matrix: Matrix) -> None:
        self.left = [list(range(count)) for count in matrix.shape]
        self._payoffs = [payoff_array(matrix, seat) for seat in range(len(matrix.seats))]
        # Ranks compare as the payoffs do, and far faster than fractions.
        self._ranks = [np.unique(own, return_inverse=True)[1] for own in self._payoffs]
        self._linear_programs = 0

    def dominated(self, number: int, *, strictly: bool) -> list[Elimination]:
        return [
            Elimination(number, seat, left[place], {left[i]: x for i, x in by.items()}, strictly)
            for seat, left in enumerate(self.left)
            for place, by in self._dominated_of(seat, strictly)
        ]

    def _dominated_of(self, seat: int, strictly: bool) -> Iterator[tuple[int, dict[int, Exact]]]:
        ranks = self._rows(self._ranks[seat], seat)
        totals, is_a_best_response = ranks.sum(axis=1), (ranks == ranks.max(axis=0)).any(axis=1)
        for place, row in enumerate(ranks):
            if strictly and is_a_best_response[place]:
                continue
            is_better = (ranks > row if strictly else ranks >= row).all(axis=1)
            if len(better := np.flatnonzero(is_better & (totals > totals[place]))):
                yield place, {int(better[totals[better].argmax()]): 1}
            elif strictly and (mixture := self._dominating_mixture(seat, place)):
                yield place, mixture

    def _dominating_mixture(self, seat: int, place: int) -> dict[int, Exact] | None:
        """The simplest rounding of the mixture that beats the strategy by most, checked exactly."""
        from plyhall_ai.solving.strategic.linear_programs import maximin

        self._linear_programs += 1
        if self._linear_programs > _MAX_LINEAR_PROGRAMS:
            return None
        payoffs = self._rows(self._payoffs[seat], seat)
        margins = payoffs - payoffs[place]
        mixture = maximin(margins)
        for denominator in (2, 3, 4, 10, 100, 10**4, 10**9) if mixture else ():
            parts = {
                i: x for i, each in enumerate(mixture or ()) if (x := round(each * denominator))
            }
            if parts and np.all(sum(part * margins[i] for i, part in parts.items()) > 0):
                return {i: simplest(Fraction(x, sum(parts.values()))) for i, x in parts.items()}
        return None

    def _rows(self, array: NDArray[Any], seat: int) -> NDArray[Any]:
        """A row for each of the seat's strategies, and a column for each profile of the others."""
        return np.moveaxis(array[np.ix_(*self.left)], seat, 0).reshape(len(self.left[seat]), -1)
