"""The weak levels, which play like loose or timid people: they misjudge the price of going on."""

from collections.abc import Callable
from typing import Final, NamedTuple

import numpy as np

from plyhall_ai.games.holdem.advice import Advice
from plyhall_ai.games.holdem.betting import CALL, Betting
from plyhall_ai.games.holdem.hands import Floats
from plyhall_games.builtin.holdem.hand import PREFLOP
from plyhall_protocol.types import FULL_STRENGTH

_WHIM = 0.05
"""Moves whose values seem within about this share of the pot are chosen about equally."""
_EAGERNESS = 0.5
"""Anyone likes to raise with a hand that is worth more than the pot."""


def loose(move: int, betting: Betting) -> float:
    """Calls feel cheap, unless they cost most of the stack, and raising feels needless."""
    if move > CALL:
        return -0.1
    price, share_of_stack = betting.to_call / betting.pot, betting.to_call / max(betting.all_in, 1)
    discount = 0.93 if betting.street == PREFLOP else 0.65
    return price * discount * (1 - 0.7 * min(share_of_stack, 1)) if move == CALL else 0


def timid(move: int, betting: Betting) -> float:
    """Every chip put in feels dearer than it is, so only a strong hand bets or calls."""
    if move > CALL:
        return -min(0.55 * move / betting.pot, 0.9)
    return -min(betting.to_call / betting.pot, 0.3) if move == CALL else 0


class Level(NamedTuple):
    """How one level plays."""

    depth: int | None
    bias: Callable[[int, Betting], float] | None = None
    """What it wrongly adds to a move's value, as a share of the pot."""
    biased_share: float = 0

    def probabilities(self, advice: Advice, betting: Betting) -> Floats:
        if self.bias is None:
            return advice.probabilities
        felt = advice.values + np.array([[self.bias(move, betting)] for move in advice.moves])
        is_raise = np.array(advice.moves)[:, None] > CALL
        felt += is_raise * _EAGERNESS * np.maximum(advice.values - 1, 0)
        felt -= felt.max(axis=0)
        whim = min(_WHIM, betting.to_call / betting.pot or _WHIM)
        # It never thinks of a raise that sound play would not make, so it does not shove at random.
        is_thought_of = ~is_raise | (advice.probabilities > 0)
        habits = np.exp(np.maximum(felt / whim, -600)) * is_thought_of
        habits *= self.biased_share / habits.sum(axis=0)
        return np.asarray(habits + (1 - self.biased_share) * advice.probabilities, np.float32)


LEVELS: Final = {
    1: Level(2, loose, 1),
    2: Level(2, timid, 1),
    3: Level(3, loose, 0.6),
    4: Level(3, timid, 0.6),
    5: Level(4, loose, 0.25),
    6: Level(4, timid, 0.25),
    7: Level(4),
    FULL_STRENGTH: Level(None),
}
