"""How numbers are written in a solution. A fraction appears only where it is exact."""

import math
from collections.abc import Sequence

from plyhall_ai.solving.strategies.strategy import Number
from plyhall_games.trees.tree import Tree

_MAX_FRACTION_LENGTH = 30
_EPSILON = 1e-13
_NEGLIGIBLE = 0.00005


def full_text(number: Number, exact: bool = True, digits: int = 10) -> str:
    """The number for JSON output: never shortened if it is exact."""
    return str(number) if exact else _decimal(number, digits)


def short_text(number: Number, exact: bool = True) -> str:
    if isinstance(number, float) and math.isinf(number):
        return "+∞" if number > 0 else "-∞"
    if not exact:
        return _decimal(number, 4)
    text = str(number)
    return text if len(text) <= _MAX_FRACTION_LENGTH else f"about {_decimal(number, 6)}"


def with_decimal(number: Number, exact: bool) -> str:
    if not exact:
        return _decimal(number, 6)
    is_plain = isinstance(number, int) or number == int(number)
    return str(number) if is_plain else f"{number} ({_decimal(number, 6)})"


def has_single_value(tree: Tree) -> bool:
    return len(tree.seats) == 1 or (tree.is_two_player_constant_sum and tree.constant_sum == 0)


def values_text(tree: Tree, values: Sequence[Number], exact: bool = True) -> str:
    """The values as one number if that determines them all, and otherwise as a vector."""
    return short_text(values[0], exact) if has_single_value(tree) else vector(values, exact)


def vector(values: Sequence[Number], exact: bool = True) -> str:
    return f"({', '.join(short_text(value, exact) for value in values)})"


def mixture_text(moves: Sequence[str], probabilities: Sequence[Number], exact: bool = True) -> str:
    """The moves that are played, with their probabilities if there are several."""
    threshold = 0 if exact else _NEGLIGIBLE
    played = [pair for pair in zip(moves, probabilities, strict=True) if pair[1] > threshold]
    if len(played) <= 1:
        return played[0][0] if played else "any"
    # A colon keeps a move that is named by a number apart from its probability.
    gap = ": " if any(move[-1].isdigit() for move, _ in played) else " "
    return ", ".join(f"{move}{gap}{short_text(each, exact)}" for move, each in played)


def _decimal(number: Number, digits: int) -> str:
    return f"{float(number):.{digits}g}" if abs(float(number)) > _EPSILON else "0"
