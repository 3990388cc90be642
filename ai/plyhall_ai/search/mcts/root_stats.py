"""The result of a tree search, and its conversion to the score of the other searches."""

import math
from typing import NamedTuple

from plyhall_ai.core.scores import WIN_SCORE
from plyhall_ai.search.mcts.proofs import EPSILON

_MAX_ODDS = 1000


class RootStats(NamedTuple):
    """The statistics of the best move at the root."""

    pv: tuple[str, ...]
    win_rate: float
    """What the mover expects, from 0 for the lowest utility to 1 for the highest."""
    plies: int | None
    """The plies to the end of the game, if `win_rate` is proven."""
    visit_fraction: float
    """The fraction of all simulations that began with the best move."""

    def win_in(self, has_chance: bool) -> int | None:
        """The plies to a proven win, loss or draw. With chance, an even average is no draw."""
        if self.plies is None:
            return None
        if not EPSILON < self.win_rate < 1 - EPSILON:
            return self.plies if self.win_rate > 0.5 else -self.plies
        return 0 if self.win_rate == 0.5 and not has_chance else None

    @property
    def score(self) -> int:
        """The Elo difference that would give this win rate: 100 is 64%."""
        if win_in := self.win_in(has_chance=False):
            return (WIN_SCORE if win_in > 0 else -WIN_SCORE) - win_in
        win_rate = min(max(self.win_rate, 1 / _MAX_ODDS), 1 - 1 / _MAX_ODDS)
        return round(400 * math.log10(win_rate / (1 - win_rate)))
