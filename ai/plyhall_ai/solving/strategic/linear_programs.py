"""Linear programs over probability distributions: solved by HiGHS, then made exact if possible."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize

from plyhall_ai.solving.strategies.strategy import Number
from plyhall_games.trees.exact_numbers import Exact, simplest

_SECONDS = 10.0
_ZERO = 1e-9
_MAX_EXACT_SUPPORT = 60


def best_distribution(
    objective: NDArray[Any], constraints: NDArray[Any]
) -> Sequence[Number] | None:
    """The distribution x that maximises `objective @ x` where `constraints @ x >= 0`, if any."""
    rows, count = _scaled(constraints), len(objective)
    result = optimize.linprog(
        -_scaled(objective - objective.min()),
        A_ub=-rows,
        b_ub=np.zeros(len(rows)),
        A_eq=np.ones((1, count)),
        b_eq=np.ones(1),
        method="highs-ds",
        options={"time_limit": _SECONDS, "primal_feasibility_tolerance": _ZERO / 10},
    )
    if result.x is None or not result.success:
        return None
    found = np.where(result.x > _ZERO, result.x, 0)
    support = np.flatnonzero(found)
    if len(support) <= _MAX_EXACT_SUPPORT:
        tight = constraints[np.abs(rows @ found) < _ZERO]
        vertex = _exact_vertex(tight[:, support].tolist(), len(support))
        if (
            vertex
            and min(vertex) >= 0
            and (constraints[:, support] @ np.array(vertex, dtype=object) >= 0).all()
        ):
            exact = dict(zip(support.tolist(), vertex, strict=True))
            return [exact.get(index, 0) for index in range(count)]
    return list(map(float, found / found.sum()))


def maximin(payoffs: NDArray[Any]) -> list[float] | None:
    """The mixture of the rows whose worst column is best, unless the solver gives up."""
    count, columns = payoffs.shape
    scaled = _scaled((payoffs - payoffs.min()).ravel()).reshape(payoffs.shape)
    result = optimize.linprog(
        np.append(np.zeros(count), -1),
        A_ub=np.hstack([-scaled.T, np.ones((columns, 1))]),
        b_ub=np.zeros(columns),
        A_eq=np.append(np.ones(count), 0)[None],
        b_eq=np.ones(1),
        method="highs",
        options={"time_limit": _SECONDS, "primal_feasibility_tolerance": _ZERO / 10},
    )
    if result.x is None or not result.success:
        return None
    found = np.where(result.x[:-1] > _ZERO, result.x[:-1], 0)
    return list(map(float, found / found.sum()))


def _scaled(exact: NDArray[Any]) -> NDArray[np.float64]:
    """Floats whose greatest size in each row is 1, since the solver's tolerances are absolute."""
    floats = exact.astype(float)
    sizes = np.abs(floats).max(axis=-1, keepdims=True)
    scaled: NDArray[np.float64] = floats / np.where(sizes > 0, sizes, 1)
    return scaled


def _exact_vertex(tight: list[list[Exact]], count: int) -> list[Exact] | None:
    """The one x that totals 1 and makes these rows 0, by Gauss-Jordan elimination."""
    reduced: dict[int, list[Fraction]] = {}
    equations: list[list[Exact]] = [[1] * (count + 1), *([*row, 0] for row in tight if any(row))]
    for equation in equations:
        row = [Fraction(each) for each in equation]
        for column, other in reduced.items():
            row = _minus(row, row[column], other)
        if (pivot := next((i for i in range(count) if row[i]), None)) is None:
            continue
        row = [each / row[pivot] for each in row]
        reduced = {column: _minus(other, other[pivot], row) for column, other in reduced.items()}
        reduced[pivot] = row
        if len(reduced) == count:
            return [simplest(reduced[column][-1]) for column in range(count)]
    return None


def _minus(row: list[Fraction], factor: Fraction, other: list[Fraction]) -> list[Fraction]:
    return [a - factor * b for a, b in zip(row, other, strict=True)] if factor else row
