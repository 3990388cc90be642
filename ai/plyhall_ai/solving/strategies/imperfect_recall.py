"""The best response of a player with imperfect recall, for whom expectimax does not work.

Its expected utility is a polynomial in its probabilities, held as an array with an axis for each
time that a play can pass each set. If no play passes a set twice, the entries are the values of
its pure strategies. If one does (absent-mindedness), randomising may be better. The entries are
then the polynomial's Bernstein coefficients, whose greatest is an upper bound on it, and branch
and bound splits the simplices of probabilities until the bound is met.
"""

import heapq
import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from plyhall_ai.solving.errors import TooLarge
from plyhall_ai.solving.strategies.best_response import BestResponse
from plyhall_ai.solving.strategies.strategy import Number, Strategy, probabilities_at, pure
from plyhall_games.trees.tree import END, Tree

MAX_COEFFICIENTS = 70_000
_MAX_AXES = 32
_MAX_COEFFICIENTS_SPLIT = 20_000
_TOLERANCE = 1e-13


class _Region(NamedTuple):
    coefficients: NDArray[Any]
    corners: dict[int, NDArray[Any]]
    """For each set that a play can pass twice, the probabilities at its simplex's corners."""


def forgetful_best_response(tree: Tree, seat: int, profile: Strategy) -> BestResponse:
    """The best behaviour strategy found, and a value that none exceeds. Raises `TooLarge`."""
    polynomial = _Polynomial(tree, seat, profile)
    regions = [polynomial.whole]
    # With the given strategy at a corner, the bound is often exact at once.
    for number in polynomial.whole.corners:
        if len(regions) * polynomial.whole.coefficients.size < _MAX_COEFFICIENTS_SPLIT:
            regions = [
                x for each in regions for x in polynomial.split(each, number, profile[number])
            ]
    best = max(map(polynomial.best_corner, regions), key=lambda each: each.value)
    order = itertools.count()
    waiting = [(-each.coefficients.max(), next(order), each) for each in regions]
    heapq.heapify(waiting)
    for _ in range(_MAX_COEFFICIENTS_SPLIT // max(polynomial.whole.coefficients.size, 50)):
        if -waiting[0][0] - best.value <= _TOLERANCE * tree.payoff_range:
            break
        for half in polynomial.halves(heapq.heappop(waiting)[2]):
            best = max(best, polynomial.best_corner(half), key=lambda each: each.value)
            heapq.heappush(waiting, (-half.coefficients.max(), next(order), half))
    return BestResponse(best.strategy, -waiting[0][0])


class _Polynomial:
    def __init__(self, tree: Tree, seat: int, profile: Strategy) -> None:
        terms = list(_terms(tree, seat, profile))
        self._sizes = {n: len(each.moves) for n, each in enumerate(tree.sets) if each.seat == seat}
        passes = Counter(number for number, size in self._sizes.items() if size > 1)
        for _, choices in terms:
            passes |= Counter(number for number, _ in choices)
        axis_sets = list(passes.elements())
        shape = [self._sizes[number] for number in axis_sets]
        if len(shape) > _MAX_AXES or math.prod(shape) > MAX_COEFFICIENTS:
            raise TooLarge(
                f"cannot solve a game with imperfect recall in which {tree.seats[seat]} has over "
                f"{MAX_COEFFICIENTS:,} pure strategies: no answer could be checked"
            )
        self._axes = {n: [i for i, each in enumerate(axis_sets) if each == n] for n in passes}
        coefficients = np.zeros([*shape, 1], dtype=object)
        for weight, choices in terms:
            index: list[int | slice] = [slice(None)] * len(shape)
            unused = {number: iter(self._axes[number]) for number, _ in choices}
            for number, move in choices:
                index[next(unused[number])] = move
            coefficients[tuple(index)] += weight
        twice = [number for number, count in passes.items() if count > 1]
        corners = {number: np.eye(self._sizes[number], dtype=object) for number in twice}
        self.whole = _Region(self._symmetrised(coefficients), corners)

    def best_corner(self, region: _Region) -> BestResponse:
        """At a corner, all the axes of a set agree, and the coefficient is the true value."""
        labels = [place for place, axes in enumerate(self._axes.values()) for _ in axes]
        last = len(self._axes)
        values = np.einsum(region.coefficients, [*labels, last], list(range(last + 1)))
        index = np.unravel_index(values.argmax(), values.shape)
        strategy: dict[int, Sequence[Number]] = dict.fromkeys(self._sizes, (1,))
        for number, corner in zip(self._axes, map(int, index), strict=False):
            is_split = number in region.corners
            strategy[number] = (
                region.corners[number][corner].tolist()
                if is_split
                else pure(corner, self._sizes[number])
            )
        return BestResponse(strategy, values[index])

    def halves(self, region: _Region) -> Iterator[_Region]:
        """The two regions on either side of the middle of the longest edge."""
        _, number, *ends = max(
            (np.abs(corners[one] - corners[other]).sum(), number, one, other)
            for number, corners in region.corners.items()
            for one, other in itertools.combinations(range(len(corners)), 2)
        )
        middle = [Fraction(corner in ends, 2) for corner in range(self._sizes[number])]
        return self.split(region, number, middle)

    def split(self, region: _Region, number: int, point: Sequence[Number]) -> Iterator[_Region]:
        """The regions in which a mixture of a set's corners replaces each of them in turn."""
        weights = np.array(point, dtype=object)
        for corner in np.flatnonzero(weights):
            coefficients, corners = region.coefficients.copy(), region.corners[number].copy()
            corners[corner] = weights @ corners
            for axis in self._axes[number]:
                along = np.moveaxis(coefficients, axis, -1)
                along[..., corner] = along @ weights
            yield _Region(coefficients, region.corners | {number: corners})

    def _symmetrised(self, coefficients: NDArray[Any]) -> NDArray[Any]:
        """The mean over every order of each set's axes, which leaves the polynomial the same."""
        for axes in self._axes.values():
            for count in range(2, len(axes) + 1):
                swapped = [coefficients.swapaxes(axis, axes[count - 1]) for axis in axes[:count]]
                coefficients = np.sum(swapped, axis=0) / np.array(Fraction(count))
        return coefficients


def _terms(
    tree: Tree, seat: int, profile: Strategy
) -> Iterator[tuple[Number, tuple[tuple[int, int], ...]]]:
    """Each leaf's utility times the others' chance of playing to it, with the seat's choices."""
    waiting: list[tuple[int, Number, tuple[tuple[int, int], ...]]] = [(tree.root, 1, ())]
    while waiting:
        number, reach, choices = waiting.pop()
        node = tree.nodes[number]
        if node.mover == END:
            yield reach * node.utilities[seat], choices
        elif node.mover == seat and len(node.moves) > 1:
            for move, child in enumerate(node.children):
                waiting.append((child, reach, (*choices, (node.information_set, move))))
        else:
            branches = zip(probabilities_at(node, profile), node.children, strict=True)
            waiting += [(child, reach * each, choices) for each, child in branches if each]
