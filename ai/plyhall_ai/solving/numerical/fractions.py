"""Guesses the fractions that floating-point probabilities stand for. The caller must check them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from plyhall_ai.solving.strategies.strategy import Number, Strategy
from plyhall_games.trees.exact_numbers import simplest

_DENOMINATORS = (12, 10**3, 10**5, 10**7)


def nearby_fractions(strategy: Strategy) -> Iterator[Strategy]:
    """The strategy in ever finer fractions, wherever those are close and total 1."""
    last = None
    for denominator in _DENOMINATORS:
        guess = {}
        for number, probabilities in strategy.items():
            if (near := _rounded(probabilities, denominator)) is None:
                break
            guess[number] = near
        else:
            if guess != last:
                yield (last := guess)


def _rounded(probabilities: Sequence[Number], denominator: int) -> Sequence[Number] | None:
    near = [simplest(Fraction(each).limit_denominator(denominator)) for each in probabilities]
    error = max(
        abs(float(one) - float(other)) for one, other in zip(near, probabilities, strict=True)
    )
    # Any number is within 1 / denominator**2 of some fraction, so only a closer one means much.
    return near if sum(near) == 1 and error <= max(0.1 / denominator**2, 1e-13) else None
