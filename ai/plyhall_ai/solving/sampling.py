"""Tells in a moment that a game is far too large, where counting its positions takes minutes."""

import random
from collections import Counter
from collections.abc import Hashable

from plyhall_games.registry import AnyGame

_PLIES_WALKED = 60
_MEETINGS_EXPECTED = 16
_MEETINGS_THAT_ARE_TOO_FEW = 5


def is_surely_larger(game: AnyGame, state: Hashable, limit: int) -> bool:
    """Whether more than `limit` positions follow, by the birthday paradox.

    Among n positions, two random walkers meet with a chance of at least 1/n. So if a crowd
    of walkers has almost no meetings after some ply, that ply alone has too many positions.
    The tree's size would not do as a measure: Nim has a vast tree and few positions.
    """
    chooser = random.Random(0)
    crowd = Counter({state: round((3 * _MEETINGS_EXPECTED * limit) ** 0.5)})
    for _ in range(_PLIES_WALKED):
        crowd = _one_ply_on(game, crowd, chooser)
        if _pairs(crowd.total()) < _MEETINGS_EXPECTED * limit:
            return False
        if sum(map(_pairs, crowd.values())) <= _MEETINGS_THAT_ARE_TOO_FEW:
            return True
    return False


def _one_ply_on(
    game: AnyGame, crowd: Counter[Hashable], chooser: random.Random
) -> Counter[Hashable]:
    moved: Counter[Hashable] = Counter()
    for state, walkers in crowd.items():
        if not game.is_end(state) and (actions := game.actions(state)):
            for action, takers in Counter(chooser.choices(actions, k=walkers)).items():
                moved[game.successor(state, action)] += takers
    return moved


def _pairs(count: int) -> int:
    return count * (count - 1) // 2
