"""Random play to the end of a game, for rules that can do it faster than move by move."""

import random
from collections.abc import Hashable
from functools import singledispatch

from plyhall_games.core.game import AnyGame


@singledispatch
def fast_playout(
    game: AnyGame, state: Hashable, rng: random.Random, max_plies: int
) -> tuple[Hashable, int] | None:
    """The state reached and the plies played, or `None` if the game has no faster way."""
    return None
