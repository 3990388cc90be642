"""Elo, its interval and the sequential test, all from one likelihood.

The unit of evidence is a set of games from one opening, one from each seat. For two seats its mean
score has five values, hence "pentanomial". The games of a set are not independent, since a lopsided
opening gives a win and a loss; counting sets takes that luck out of the variance.

Nothing is assumed about draws. A mean score is judged by the best-fitting distribution that has it.
"""

import functools
import math
from collections import Counter
from collections.abc import Callable, Mapping
from statistics import NormalDist
from typing import Literal, NamedTuple

from plyhall_protocol.client.matches import Sprt, SprtState

_NORMAL = NormalDist()
_DEVIANCE_AT_95_PERCENT = _NORMAL.inv_cdf(0.975) ** 2
# An outcome that has not been seen yet is still possible, or one draw would prove equality.
_PSEUDO_COUNT = 1e-6
_MAX_TILT = 30.0
_MIN_SAMPLES_FOR_ERROR = 10


class Estimate(NamedTuple):
    """An Elo difference, its 95% interval, and the likelihood of superiority."""

    elo: float
    low: float | None
    """Missing if every game was lost, as `high` is if every game was won."""
    high: float | None
    superiority: float


class _Likelihood:
    """The likelihood of a mean score, fitted by tilting the observed scores to wins or losses."""

    def __init__(self, observed: Mapping[float, float]) -> None:
        self._weights = {0.0: _PSEUDO_COUNT, 1.0: _PSEUDO_COUNT, **observed}
        self._total = sum(self._weights.values())

    def deviance_of_mean(self, mean: float) -> float:
        """Twice the log-likelihood that is lost by insisting on this mean."""
        return self._deviance(_root(lambda tilt: self._mean(tilt) - mean, -_MAX_TILT))

    def mean_at_deviance(self, deviance: float, direction: int) -> float:
        tilt = _root(lambda size: self._deviance(direction * size) - deviance, 0.0)
        return self._mean(direction * tilt)

    def _mean(self, tilt: float) -> float:
        """The mean at a tilt. It is separate from `_deviance` so that it takes no logarithms."""
        odds = math.exp(tilt)
        points = scale = 0.0
        for score, weight in self._weights.items():
            tilted = weight / (score + (1 - score) * odds)
            points += score * tilted
            scale += tilted
        return points / scale

    def _deviance(self, tilt: float) -> float:
        odds = math.exp(tilt)
        loss = scale = 0.0
        for score, weight in self._weights.items():
            divisor = score + (1 - score) * odds
            loss += weight * math.log(divisor)
            scale += weight / divisor
        return max(0.0, 2 * (loss + self._total * math.log(scale / self._total)))


def estimate(observed: Mapping[float, float]) -> Estimate:
    """Estimates Elo. `observed` gives, for each mean score, how many sets of games had it."""
    return _estimate(frozenset(observed.items()))


@functools.lru_cache(maxsize=1024)
def _estimate(tally: frozenset[tuple[float, float]]) -> Estimate:
    """Cached, since every viewer asks for every entrant's estimate, and few have changed."""
    observed = dict(sorted(tally))
    likelihood = _Likelihood(observed)
    sets = sum(observed.values())
    score = sum(x * weight for x, weight in observed.items()) / sets
    low, high = (elo_of(likelihood.mean_at_deviance(_DEVIANCE_AT_95_PERCENT, d)) for d in (-1, 1))
    sigmas = math.copysign(math.sqrt(likelihood.deviance_of_mean(0.5)), score - 0.5)
    superiority = _NORMAL.cdf(sigmas)
    if set(observed) not in ({0.0}, {1.0}):
        return Estimate(elo_of(score), low, high, superiority)
    # A clean sweep would be worth infinity. One more game, drawn, is half a set.
    elo = elo_of((score * sets + 0.25) / (sets + 0.5))
    return Estimate(elo, low if score else None, None if score else high, superiority)


class RunningMean:
    """A running mean and its error, by Welford's method."""

    def __init__(self) -> None:
        self._mean = 0.0
        self._count = 0
        self._squared_deviations = 0.0

    def add(self, value: float) -> None:
        self._count += 1
        deviation = value - self._mean
        self._mean += deviation / self._count
        self._squared_deviations += deviation * (value - self._mean)

    @property
    def mean(self) -> float | None:
        return self._mean if self._count else None

    @property
    def error(self) -> float | None:
        """Half the 95% interval by Student's t, or `None` with too few values.

        The quantile is Fisher's expansion about the normal one, which needs no SciPy.
        """
        if self._count < _MIN_SAMPLES_FOR_ERROR:
            return None
        square, freedom = _DEVIANCE_AT_95_PERCENT, self._count - 1
        first, second = (square + 1) / 4, (5 * square**2 + 16 * square + 3) / 96
        quantile = math.sqrt(square) * (1 + first / freedom + second / freedom**2)
        return quantile * math.sqrt(self._squared_deviations / freedom / self._count)


class SequentialTest:
    """The generalised SPRT. Once it has a verdict, later games change nothing."""

    def __init__(self, settings: Sprt) -> None:
        self._means = score_of(settings.elo0), score_of(settings.elo1)
        self._lower = math.log(settings.beta / (1 - settings.alpha))
        self._upper = math.log((1 - settings.beta) / settings.alpha)
        self._observed: Counter[float] = Counter()
        self._llr = 0.0

    @property
    def verdict(self) -> Literal["H0", "H1"] | None:
        return "H1" if self._llr >= self._upper else "H0" if self._llr <= self._lower else None

    def add(self, mean_score: float) -> None:
        if self.verdict is None:
            self._observed[mean_score] += 1
            null, alternative = map(_Likelihood(self._observed).deviance_of_mean, self._means)
            self._llr = (null - alternative) / 2

    def state(self) -> SprtState:
        return SprtState(round(self._llr, 3), self._lower, self._upper, self.verdict)


def elo_of(score: float) -> float:
    score = min(max(score, 1e-9), 1 - 1e-9)
    return 400 * math.log10(score / (1 - score))


def score_of(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / 400))


def _root(rising: Callable[[float], float], low: float) -> float:
    """Finds a root by bisection. Importing SciPy would cost every server 0.5 s and 50 MB."""
    high = _MAX_TILT
    while high - low > 1e-7:
        middle = (low + high) / 2
        low, high = (middle, high) if rising(middle) < 0 else (low, middle)
    return low
