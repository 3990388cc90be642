"""Tells that a game has too many positions, much sooner than writing out its tree would.

The tree's size would not do as a measure: Nim has a vast tree and few positions.
"""

import math
import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable

from plyhall_games.core.game import AnyGame

_PLIES_WALKED = 60
_MEETINGS_OF_A_CROWD = 24  # If it were spread evenly over just `limit` positions.
_MEETINGS_THAT_LUCK_MAY_HIDE = 12
_NEARLY = 0.75
_MAX_MOVES_TRIED_FOR_A_POSITION = 4


def is_far_larger(game: AnyGame, state: Hashable, limit: int) -> bool:
    """Whether random walkers show it. If a crowd comes near to that, a larger one has a try."""
    walkers = math.isqrt(2 * _MEETINGS_OF_A_CROWD * limit)
    shown = _positions_shown(game, state, walkers, limit)
    if _NEARLY * limit < shown <= limit:
        shown = _positions_shown(game, state, 3 * walkers, limit)
    return shown > limit


def is_larger(game: AnyGame, state: Hashable, limit: int, should_stop: Callable[[], bool]) -> bool:
    """Counts positions, opening them in random order so that most moves lead somewhere new.

    Once few do, the game is not much larger than the count, and it gives up with `False`.
    """
    roll, moves_tried = random.Random(0).random, 0
    hashes, frontier = {hash(state)}, [state]  # A collision only lowers the count.
    while frontier and len(hashes) <= limit:
        if moves_tried > _MAX_MOVES_TRIED_FOR_A_POSITION * len(hashes) or should_stop():
            break
        index = int(roll() * len(frontier))
        frontier[index], frontier[-1] = frontier[-1], frontier[index]
        state = frontier.pop()
        for action in () if game.is_end(state) else game.actions(state):
            moves_tried += 1
            successor = game.successor(state, action)
            if (key := hash(successor)) not in hashes:
                hashes.add(key)
                frontier.append(successor)
    return len(hashes) > limit


def _positions_shown(game: AnyGame, state: Hashable, walkers: int, enough: int) -> float:
    """The widths of several plies are added up for as long as no position is met at two of them."""
    chooser, crowd = random.Random(0), Counter({state: walkers})
    met: set[Hashable] = set()
    most = total = widest = 0.0
    for _ in range(_PLIES_WALKED):
        crowd = _one_ply_on(game, crowd, chooser)
        width = _fewest_positions(crowd.values())
        if not met.isdisjoint(crowd):
            met, total = set(), 0
        met.update(crowd)
        total += width
        most, widest = max(most, total), max(widest, width)
        if total > enough or width < widest / 2 or not crowd:
            break
    return most


def _fewest_positions(walkers_on_each: Iterable[int]) -> float:
    """The birthday paradox, as Chao's bound: the fewer walkers meet, the more room there must be.

    It holds however unevenly they are spread. The meetings are taken to have been unluckily few.
    """
    positions_with = Counter(walkers_on_each)
    alone, meetings = positions_with[1], positions_with[2]
    return alone**2 / (2 * (meetings + 3 * math.sqrt(meetings) + _MEETINGS_THAT_LUCK_MAY_HIDE))


def _one_ply_on(
    game: AnyGame, crowd: Counter[Hashable], chooser: random.Random
) -> Counter[Hashable]:
    moved: Counter[Hashable] = Counter()
    for state, walkers in crowd.items():
        if not game.is_end(state) and (actions := game.actions(state)):
            for action, takers in Counter(chooser.choices(actions, k=walkers)).items():
                moved[game.successor(state, action)] += takers
    return moved
