"""Follows logit quantal response equilibria to a Nash equilibrium (McKelvey and Palfrey).

Each move is played in proportion to prior * exp(precision * value). At precision 0 that is the
prior, and the curve of solutions from there tends to an equilibrium as the precision grows. The
curve can turn back, so it is followed by arc length, with a predictor and Newton's corrector.
A point on it is the log of each probability, and then the precision.
"""

from collections.abc import Callable, Iterator

import numpy as np

from plyhall_ai.solving.numerical.path_form import Floats, PathForm

_FIRST_REPORT, _LAST_REPORT = 1e4, 1e10
_MAX_STEPS = 1_500
_FIRST_STEP, _MIN_STEP = 0.1, 1e-9
_MAX_CORRECTIONS = 7
_TOLERANCE = 1e-8
# A step that turns further, or needs more correction, may have landed on another curve.
_MIN_COSINE = 0.95
_MAX_CORRECTION = 0.3


def trace_logit(
    form: PathForm, prior: Floats, should_stop: Callable[[], bool]
) -> Iterator[tuple[Floats, float]]:
    """The probabilities and the precision at each power of ten, and where the tracing ends."""
    curve = _Curve(form, prior)
    point, step, next_report = np.append(np.log(prior), 0), _FIRST_STEP, _FIRST_REPORT
    tangent = curve.newton(point, np.append(np.zeros(len(prior)), 1))[1]
    for _ in range(_MAX_STEPS):
        if step < _MIN_STEP * (1 + point[-1]) or point[-1] > _LAST_REPORT or should_stop():
            break
        if (found := curve.advance(point, tangent, step)) is None:
            step /= 2
            continue
        point, tangent, corrections = found
        step *= 2 if corrections <= 3 else 1.2
        if point[-1] >= next_report:
            next_report = 10 * point[-1]
            yield np.exp(point[:-1]), point[-1]
    yield np.exp(point[:-1]), point[-1]


class _Curve:
    """A set's first move has the equation for its total, and the others for their odds to it."""

    def __init__(self, form: PathForm, prior: Floats) -> None:
        self._form, self._log_prior = form, np.log(prior)
        self._odds = np.eye(form.move_count)
        self._odds -= self._odds[form.first_of]

    def advance(
        self, start: Floats, tangent: Floats, step: float
    ) -> tuple[Floats, Floats, int] | None:
        """The next point, its tangent and the corrections needed, unless the step is too long."""
        point, allowed = start + step * tangent, _MAX_CORRECTION * step
        for corrections in range(1, _MAX_CORRECTIONS + 1):
            if point[-1] < 0 or point[:-1].max() > 1:
                return None
            try:
                change, new_tangent = self.newton(point, tangent)
            except np.linalg.LinAlgError:
                return None
            point, size = point - change, float(np.linalg.norm(change))
            if not new_tangent @ tangent >= _MIN_COSINE:
                return None
            if (np.abs(change) <= _TOLERANCE * (1 + np.abs(point))).all():
                return point, new_tangent, corrections
            if not size <= allowed:
                return None
        return None

    def newton(self, point: Floats, tangent: Floats) -> tuple[Floats, Floats]:
        """Newton's correction at right angles to an earlier tangent, and the tangent here."""
        form, logs, precision = self._form, point[:-1], point[-1]
        values, derivatives = form.values_and_jacobian(logs)
        advantages, probabilities = values - values[form.first_of], np.exp(logs)
        system, sides = np.empty((len(point), len(point))), np.zeros((len(point), 2))
        system[:-1, :-1] = self._odds - precision * (derivatives - derivatives[form.first_of])
        system[form.first_of, np.arange(len(logs))] = probabilities
        system[:-1, -1], system[-1] = -advantages, tangent
        sides[:-1, 0] = self._odds @ (logs - self._log_prior) - precision * advantages
        sides[form.starts, 0] = np.add.reduceat(probabilities, form.starts) - 1
        sides[-1, 1] = 1
        change, direction = np.linalg.solve(system, sides).T
        return change, direction / np.linalg.norm(direction)
