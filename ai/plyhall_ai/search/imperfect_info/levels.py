"""A weaker level slips more often, and its slips cost more."""

from collections.abc import Sequence
from typing import NamedTuple

from plyhall_protocol.types import FULL_STRENGTH


class Level(NamedTuple):
    slips: float
    """How often a move is picked at random from those that look good enough."""
    tolerance: float
    """How much worse than the best such a move may be, as a share of the greatest stake."""

    def blur(self, shares: Sequence[float], worths: Sequence[float], stake: float) -> list[float]:
        good_enough = [worth >= max(worths) - self.tolerance * stake for worth in worths]
        slip = self.slips / sum(good_enough)
        pairs = zip(shares, good_enough, strict=True)
        return [(1 - self.slips) * share + slip * is_good for share, is_good in pairs]


LEVELS = {
    1: Level(slips=0.9, tolerance=2),
    2: Level(slips=0.7, tolerance=0.7),
    3: Level(slips=0.55, tolerance=0.5),
    4: Level(slips=0.4, tolerance=0.35),
    5: Level(slips=0.3, tolerance=0.25),
    6: Level(slips=0.2, tolerance=0.15),
    7: Level(slips=0.1, tolerance=0.05),
    FULL_STRENGTH: Level(slips=0, tolerance=0),
}
