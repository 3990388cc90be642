"""Turns the utilities of a finished game into scores from 0 to 1."""

import dataclasses
from collections.abc import Sequence

from plyhall_games.core.game import Facts


def scores_of(utilities: Sequence[float]) -> tuple[float, ...]:
    """The share of its opponents that each seat beat. A lone player is compared with zero."""
    field = list(utilities) if len(utilities) > 1 else [*utilities, 0]
    return tuple(
        (sum((own > other) + (own == other) / 2 for other in field) - 0.5) / (len(field) - 1)
        for own in utilities
    )


def with_utility_scale(facts: Facts) -> Facts:
    """The facts of a game whose scores are hundredths of its utility, unless it chose a scale.

    On this scale, half the greatest utility is close to the 75% chance that it stands for.
    """
    if facts.score_scale != Facts.score_scale:
        return facts
    return dataclasses.replace(facts, score_scale=max(round(100 * facts.max_utility), 1))
