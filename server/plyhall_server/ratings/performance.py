"""A player's performance rating against opponents whose ratings are known."""

from collections.abc import Sequence
from typing import NamedTuple

_DECAY = 0.9  # A game counts this much less than the one after it, so the figure follows progress.
_SEARCHED_RANGE = -2000.0, 6000.0


class GameResult(NamedTuple):
    opponent_rating: float
    score: float
    """From 0 to 1."""


def performance_rating(results: Sequence[GameResult], first_guess: float) -> float:
    """The rating at which these results, newest first, are just what one would expect.

    A draw against `first_guess` counts as the oldest game. It keeps the figure finite, so that a
    run of wins raises it by about 200 each.
    """
    games = [*results, GameResult(first_guess, 0.5)]

    def surplus(rating: float) -> float:
        return sum(
            _DECAY**age * (score - 1 / (1 + 10 ** ((opponent - rating) / 400)))
            for age, (opponent, score) in enumerate(games)
        )

    low, high = _SEARCHED_RANGE
    while high - low > 1:
        middle = (low + high) / 2
        low, high = (middle, high) if surplus(middle) > 0 else (low, middle)
    return (low + high) / 2
