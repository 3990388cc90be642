"""What a tree search believes, and how that reads on the scale of the other searches."""

import math
from typing import NamedTuple

from plyhall_ai.search.alphabeta.search import WIN_SCORE
from plyhall_ai.search.mcts.proofs import ROUNDING

_LONGEST_ODDS = 1000


class Finding(NamedTuple):
    line: tuple[str, ...]
    share: float
    """What the mover expects, from 0 for the lowest utility to 1 for the highest."""
    plies: int | None
    """To the end, if `share` is proven."""
    lead: float
    """The part of all simulations that began with the best move."""

    def win_in(self, has_chance: bool) -> int | None:
        """With dice, an even result is only an average, and so no proven draw."""
        if self.plies is None:
            return None
        if not ROUNDING < self.share < 1 - ROUNDING:
            return self.plies if self.share > 0.5 else -self.plies
        return 0 if self.share == 0.5 and not has_chance else None

    @property
    def score(self) -> int:
        """The Elo difference that would give this share: 100 is 64%."""
        if win_in := self.win_in(has_chance=False):
            return (WIN_SCORE if win_in > 0 else -WIN_SCORE) - win_in
        share = min(max(self.share, 1 / _LONGEST_ODDS), 1 - 1 / _LONGEST_ODDS)
        return round(400 * math.log10(share / (1 - share)))
