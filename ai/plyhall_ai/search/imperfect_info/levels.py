"""The levels of play. A weaker level errs more often, and its errors cost more."""

from collections.abc import Sequence
from typing import NamedTuple

from plyhall_protocol.types import FULL_STRENGTH


class ImperfectInfoLevel(NamedTuple):
    """The noise that one level adds to the policy."""

    error_rate: float
    """How often a move is picked at random from those that look good enough."""
    tolerance: float
    """How much worse than the best such a move may be, as a fraction of the greatest stake."""

    def add_noise(
        self, probabilities: Sequence[float], action_values: Sequence[float], stake: float
    ) -> list[float]:
        """The probabilities, mixed with a uniform choice among the moves within the tolerance."""
        worst_allowed = max(action_values) - self.tolerance * stake
        good_enough = [value >= worst_allowed for value in action_values]
        error_probability = self.error_rate / sum(good_enough)
        pairs = zip(probabilities, good_enough, strict=True)
        return [
            (1 - self.error_rate) * probability + error_probability * is_good
            for probability, is_good in pairs
        ]


LEVELS = {
    1: ImperfectInfoLevel(error_rate=0.9, tolerance=2),
    2: ImperfectInfoLevel(error_rate=0.7, tolerance=0.7),
    3: ImperfectInfoLevel(error_rate=0.55, tolerance=0.5),
    4: ImperfectInfoLevel(error_rate=0.4, tolerance=0.35),
    5: ImperfectInfoLevel(error_rate=0.3, tolerance=0.25),
    6: ImperfectInfoLevel(error_rate=0.2, tolerance=0.15),
    7: ImperfectInfoLevel(error_rate=0.1, tolerance=0.05),
    FULL_STRENGTH: ImperfectInfoLevel(error_rate=0, tolerance=0),
}
