"""Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system"."""

import math
from collections.abc import Sequence
from typing import NamedTuple

_SCALE = 173.7178
_TAU = 0.5
_START_RATING = 1500.0
_START_DEVIATION = 350.0


class Glicko2Rating(NamedTuple):
    """A rating and its uncertainty. The defaults are a new player's."""

    rating: float = _START_RATING
    deviation: float = _START_DEVIATION
    volatility: float = 0.06


def after_absence(rating: Glicko2Rating, periods: float) -> Glicko2Rating:
    """Widens the deviation for rating periods without a game."""
    variance = rating.deviation**2 + periods * (rating.volatility * _SCALE) ** 2
    return rating._replace(deviation=min(math.sqrt(variance), _START_DEVIATION))


def after_results(
    own: Glicko2Rating, results: Sequence[tuple[Glicko2Rating, float]]
) -> Glicko2Rating:
    """Updates a rating for one period, given each opponent and the score (0 to 1) against it."""
    information = surprise = 0.0
    for opponent, score in results:
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-weight * (own.rating - opponent.rating) / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    prior = (own.deviation / _SCALE) ** 2
    volatility = _new_volatility(own.volatility, prior + 1 / information, surprise / information)
    variance = 1 / (1 / (prior + volatility**2) + information)
    deviation = min(math.sqrt(variance) * _SCALE, _START_DEVIATION)
    return Glicko2Rating(own.rating + variance * surprise * _SCALE, deviation, volatility)


def _new_volatility(volatility: float, variance: float, improvement: float) -> float:
    """Finds the paper's root by bisection; SciPy is too heavy to load for it."""
    start = math.log(volatility**2)

    def slope(guess: float) -> float:
        spread = variance + math.exp(guess)
        fit = math.exp(guess) * (improvement**2 - spread) / (2 * spread**2)
        return fit - (guess - start) / _TAU**2

    low, high = start - 10, start + 10
    while high - low > 1e-7:
        middle = (low + high) / 2
        low, high = (middle, high) if slope(middle) > 0 else (low, middle)
    return math.exp(low / 2)
