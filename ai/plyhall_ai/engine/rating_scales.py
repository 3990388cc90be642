"""Each game's rating scale, which `ai/training/ratings` measures. It imports no search.

A skill is a level with a fraction. At 3.25, most algorithms play a quarter of their moves at
level 4, and the rest at level 3. Alpha-beta has finer settings, in `search/alphabeta/skill.py`.
"""

import bisect
import math
import random
from functools import cache
from pathlib import Path

import msgspec

from plyhall_games.core.game import Facts

SCALES_FILE = Path(__file__).with_name("rating_scales.json")


class RatingScale(msgspec.Struct, frozen=True):
    """The ratings of one game's skills and levels."""

    skills: tuple[float, ...]
    ratings: tuple[int, ...]
    """One for each skill. Both rise, and the last skill is full strength."""
    level_ratings: tuple[int, ...]
    """From level 1 to full strength."""

    def skill_at(self, elo: float) -> float:
        """Interpolates. A rating beyond either end plays as that end does."""
        above = bisect.bisect_right(self.ratings, elo)
        if above in (0, len(self.ratings)):
            return self.skills[-1 if above else 0]
        low, high = self.ratings[above - 1 : above + 1]
        weaker, stronger = self.skills[above - 1 : above + 1]
        return weaker + (stronger - weaker) * (elo - low) / (high - low)


def scale_for(facts: Facts) -> RatingScale | None:
    """The game's scale, which all its variants share. A user's game has none."""
    return read_scales().get(facts.name)


def draw_level(skill: float, rng: random.Random) -> int:
    """One of the two levels around a skill. The nearer is the likelier."""
    return max(1, math.floor(skill + rng.random()))


@cache
def read_scales() -> dict[str, RatingScale]:
    return msgspec.json.decode(SCALES_FILE.read_bytes(), type=dict[str, RatingScale])
