"""Random play to the end of a game, for rules that can do it faster than move by move."""

from collections.abc import Callable, Hashable, Sequence
from functools import singledispatch
from typing import Any, TypeAlias

from plyhall_games.core.game import AnyGame

Chooser: TypeAlias = Callable[[int, Sequence[Any], Sequence[float] | None], Any]
"""Picks an action, given the mover, its actions, and their odds if the mover is chance."""


@singledispatch
def fast_playout(
    game: AnyGame, state: Hashable, choose: Chooser, max_plies: int
) -> tuple[Hashable, int] | None:
    """The state reached and the plies played, or `None` if the game has no faster way."""
    return None
