"""How numbers are written in a solution. A fraction appears only where it is exact."""

import math
from collections.abc import Sequence

from plyhall_ai.solving.strategies.strategy import Number
from plyhall_games.trees.tree import Tree

_LONGEST_FRACTION_SHOWN = 30
_NOISE = 1e-13


def in_full(number: Number, exact: bool = True) -> str:
    """For programs."""
    return str(number) if exact else _decimal(number, 10)


def brief(number: Number, exact: bool = True) -> str:
    if isinstance(number, float) and math.isinf(number):
        return "+∞" if number > 0 else "-∞"
    if not exact:
        return _decimal(number, 4)
    text = str(number)
    return text if len(text) <= _LONGEST_FRACTION_SHOWN else f"about {_decimal(number, 6)}"


def with_decimal(number: Number, exact: bool) -> str:
    if not exact:
        return _decimal(number, 6)
    is_plain = isinstance(number, int) or number == int(number)
    return str(number) if is_plain else f"{number} ({_decimal(number, 6)})"


def worth(tree: Tree, values: Sequence[Number], exact: bool = True) -> str:
    """One number where the second seat's is its opposite, and otherwise a vector."""
    if len(values) == 1 or (tree.is_duel and tree.constant_sum == 0):
        return brief(values[0], exact)
    return vector(values, exact)


def vector(values: Sequence[Number], exact: bool = True) -> str:
    return f"({', '.join(brief(value, exact) for value in values)})"


def _decimal(number: Number, digits: int) -> str:
    return f"{float(number):.{digits}g}" if abs(float(number)) > _NOISE else "0"
