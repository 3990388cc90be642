"""Turns the utilities of a finished game into scores from 0 to 1."""

from collections.abc import Sequence


def scores_of(utilities: Sequence[float]) -> tuple[float, ...]:
    """The share of its opponents that each seat beat. A lone player is compared with zero."""
    field = list(utilities) if len(utilities) > 1 else [*utilities, 0]
    return tuple(
        (sum((own > other) + (own == other) / 2 for other in field) - 0.5) / (len(field) - 1)
        for own in utilities
    )
