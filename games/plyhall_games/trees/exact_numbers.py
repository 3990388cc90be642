"""Reads numbers without rounding them."""

import functools
import math
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

from plyhall_games.core.errors import quoted

Exact: TypeAlias = int | Fraction
"""Whole numbers stay `int`, which is many times quicker."""

# The lengths are bounded, because 1e999999999 would take hours to write out.
_NUMBER = re.compile(r"[-+]?(\d{1,60}/\d{1,60}|(\d{1,60}\.?\d{0,60}|\.\d{1,60})([eE][-+]?\d\d?)?)")
_TOLERANCE = Fraction(1, 10_000)
_MAX_DENOMINATOR = 10**6


@functools.lru_cache(maxsize=4096)
def parse_number(text: str) -> Exact:
    """Reads `3`, `-0.25`, `1/3` or `25%`. Raises `ValueError`."""
    figures = text.strip().replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    scale = 100 if figures.endswith("%") else 1
    figures = figures.removesuffix("%")
    if not _NUMBER.fullmatch(figures):
        raise ValueError(f"{quoted(text)} is not a number such as 3, -0.25 or 1/3")
    try:
        return simplest(Fraction(figures) / scale)
    except ZeroDivisionError:
        raise ValueError(f"{quoted(text)} divides by zero") from None


def simplest(number: Exact) -> Exact:
    return number.numerator if number.denominator == 1 else number


def nearest_fraction(number: float | Fraction) -> Exact:
    """The simple fraction that a float stands for: 1/3, not the binary fraction next to it."""
    if isinstance(number, int | Fraction):
        return simplest(number)
    number = float(number)
    if number.is_integer():
        return int(number)
    guess = Fraction(number).limit_denominator(_MAX_DENOMINATOR)
    return guess if math.isclose(guess, number, rel_tol=1e-14) else Fraction(repr(number))


def distribution(shares: Sequence[Exact]) -> tuple[Exact, ...]:
    """Probabilities that total exactly 1: three of 0.33333 are thirds. Raises `ValueError`."""
    total = sum(shares)
    for share in shares:
        if share < 0:
            raise ValueError(f"the probability {share} is negative")
    if total == 1:
        return tuple(shares)
    if not 1 - _TOLERANCE <= total <= 1 + _TOLERANCE:
        raise ValueError(f"the probabilities total {float(total):g}, not 1")
    return tuple(simplest(Fraction(share) / total) for share in shares)
