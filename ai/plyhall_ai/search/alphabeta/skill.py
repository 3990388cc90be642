"""How alpha-beta is weakened at each skill, which runs without steps from 0 to level 7.

The calibrated ratings depend on every figure here. After a change, run `ai/training/ratings`.
"""

from plyhall_ai.search.alphabeta.levels import LEVELS, Level
from plyhall_protocol.types import FULL_STRENGTH

TOP_SKILL = FULL_STRENGTH - 1
"""The skill that searches as level 7 does."""
HASTY_NODES = 150

_MOST_HASTE = 0.4
_MOST_NOISE = 100  # Twice this is less than a piece, so noise never hides one that hangs.
_NOISE_BELOW_ONE = 150
_CAREFUL_SKILL = 1.5


def level_at(skill: float) -> Level:
    """The search of a move that gets the player's attention."""
    most_nodes, weakness = LEVELS[TOP_SKILL].nodes, _weakness(skill)
    assert most_nodes
    nodes = most_nodes * (HASTY_NODES / most_nodes) ** weakness
    noise = _MOST_NOISE * weakness**2 + _NOISE_BELOW_ONE * max(0, 1 - skill)
    return Level(round(nodes), round(noise))


def haste_rate(skill: float) -> float:
    """The share of moves that get only `HASTY_NODES`, and so miss all but the shortest tactics.

    People's games turn on such lapses. Without them a slightly stronger player wins too surely.
    """
    return _MOST_HASTE * _weakness(skill)


def oversight_rate(skill: float) -> float:
    """The share of moves that are made without a look at the opponent's replies."""
    return _weakness(skill) ** 6


def careless_rate(skill: float) -> float:
    """The share of oversights in which the player does not even check the square it moves to."""
    return max(0, 1 - skill / _CAREFUL_SKILL)


def _weakness(skill: float) -> float:
    """1 for a skill of 1 or less, falling to 0 at `TOP_SKILL`."""
    return min(1, (TOP_SKILL - skill) / (TOP_SKILL - 1))
