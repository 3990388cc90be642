"""Sharpens an approximate equilibrium, by solving for indifference among the moves that it uses."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from scipy import linalg

from plyhall_ai.solving.numerical.path_form import Floats, Indices, PathForm, safe_log

_MAX_ITERATIONS = 30
_SOLVED = 1e-14
_SINGULAR = 1e-9
_LOG_OF_REACHED = -1e3
_DENOMINATORS = (2, 4, 6, 12, 50, 1000)


def sharpened(form: PathForm, probabilities: Floats, threshold: float) -> Iterator[Floats]:
    """Solutions near the probabilities, in which those below the threshold are 0.

    Where equilibria form a continuum, one whose free probabilities are simple fractions comes
    first, since the others are then likely to be fractions too.
    """
    greatest = np.maximum.reduceat(probabilities, form.starts)[form.set_of]
    used = np.flatnonzero(probabilities > threshold * greatest)
    start = np.zeros(len(probabilities))
    start[used] = probabilities[used]
    equations = _Equations(form, used, start)
    if (solution := equations.solve(start / form.sum_by_set(start), used)) is None:
        return
    if len(free := equations.free_moves(solution)):
        for distance in (0.1, 0.001):
            pinned = solution.copy()
            pinned[free] = [_simple_fraction(each, distance) for each in solution[free]]
            if (simpler := equations.solve(pinned, np.setdiff1d(used, free))) is not None:
                yield simpler
    yield solution


class _Equations:
    """Each set's probabilities total 1, and where play reaches it, its moves have one value."""

    def __init__(self, form: PathForm, used: Indices, start: Floats) -> None:
        self._form, self._used = form, used
        first_used = used[np.searchsorted(used, form.starts)][form.set_of]
        is_reached = form.move_values(safe_log(start))[1] > _LOG_OF_REACHED
        self._moves = used[is_reached[used] & (used != first_used[used])]
        self._firsts = first_used[self._moves]
        self._totals = (form.set_of == np.arange(len(form.starts))[:, None]).astype(float)

    def solve(self, start: Floats, unknown: Indices) -> Floats | None:
        """Gauss-Newton, which takes the least step where the equations leave a choice."""
        point = start.copy()
        for _ in range(_MAX_ITERATIONS):
            errors, jacobian = self._linearised(point)
            point[unknown] -= np.linalg.lstsq(jacobian[:, unknown], errors, rcond=_SINGULAR)[0]
            if not ((point[unknown] > 0) & (point[unknown] < 2)).all():
                break
            if np.abs(errors).max() < _SOLVED:
                return point
        return None

    def free_moves(self, solution: Floats) -> Indices:
        """Moves whose probabilities, once chosen, determine the rest."""
        directions = linalg.null_space(self._linearised(solution)[1][:, self._used], _SINGULAR)
        if not (count := directions.shape[1]):
            return self._used[:0]
        return self._used[linalg.qr(directions.T, mode="r", pivoting=True)[1][:count]]

    def _linearised(self, point: Floats) -> tuple[Floats, Floats]:
        values, by_logs = self._form.values_and_jacobian(safe_log(point))
        slopes = (by_logs[self._moves] - by_logs[self._firsts]) / np.where(point > 0, point, 1)
        errors = values[self._moves] - values[self._firsts], self._totals @ point - 1
        return np.concatenate(errors), np.vstack([slopes, self._totals])


def _simple_fraction(probability: float, distance: float) -> float:
    """The simplest that is within this share of the way to 0 or 1."""
    for denominator in _DENOMINATORS:
        near = float(Fraction(probability).limit_denominator(denominator))
        if abs(near - probability) < distance * min(probability, 1 - probability):
            return near
    return probability
