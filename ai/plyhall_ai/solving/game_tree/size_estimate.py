"""Estimates whether a game has too many positions, much faster than expanding it would.

The tree's size would not do as a measure: Nim has a vast tree and few positions.
"""

import math
import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable

from plyhall_games.core.game import AnyGame

_MAX_PLIES = 60
_EXPECTED_COLLISIONS = 24  # If the walkers were spread evenly over `limit` positions.
_COLLISION_MARGIN = 12
_RETRY_FRACTION = 0.75
_MAX_MOVES_PER_POSITION = 4


def is_far_larger(game: AnyGame, state: Hashable, limit: int) -> bool:
    """Whether random walks show over `limit` positions. A near miss gets more walkers."""
    walkers = math.isqrt(2 * _EXPECTED_COLLISIONS * limit)
    estimate = _estimate_positions(game, state, walkers, limit)
    if _RETRY_FRACTION * limit < estimate <= limit:
        estimate = _estimate_positions(game, state, 3 * walkers, limit)
    return estimate > limit


def is_larger(game: AnyGame, state: Hashable, limit: int, should_stop: Callable[[], bool]) -> bool:
    """Counts positions, opening them in random order so that most moves lead somewhere new.

    Once few do, the game is not much larger than the count, and it gives up with `False`.
    """
    draw, moves_tried = random.Random(0).random, 0
    hashes, frontier = {hash(state)}, [state]  # A collision only lowers the count.
    while frontier and len(hashes) <= limit:
        if moves_tried > _MAX_MOVES_PER_POSITION * len(hashes) or should_stop():
            break
        index = int(draw() * len(frontier))
        frontier[index], frontier[-1] = frontier[-1], frontier[index]
        state = frontier.pop()
        for action in () if game.is_end(state) else game.actions(state):
            moves_tried += 1
            successor = game.successor(state, action)
            if (key := hash(successor)) not in hashes:
                hashes.add(key)
                frontier.append(successor)
    return len(hashes) > limit


def _estimate_positions(game: AnyGame, state: Hashable, walkers: int, enough: int) -> float:
    """A lower estimate of the positions: the plies' widths, summed while none recurs."""
    rng, walkers_at = random.Random(0), Counter({state: walkers})
    met: set[Hashable] = set()
    largest = total = widest = 0.0
    for _ in range(_MAX_PLIES):
        walkers_at = _step_walkers(game, walkers_at, rng)
        width = _chao_bound(walkers_at.values())
        if not met.isdisjoint(walkers_at):
            met, total = set(), 0
        met.update(walkers_at)
        total += width
        largest, widest = max(largest, total), max(widest, width)
        if total > enough or width < widest / 2 or not walkers_at:
            break
    return largest


def _chao_bound(walkers_on_each: Iterable[int]) -> float:
    """Chao's lower bound on the positions: the fewer walkers collide, the more there are.

    It holds however unevenly they are spread. The collisions are padded, in case few came by luck.
    """
    positions_with = Counter(walkers_on_each)
    alone, collisions = positions_with[1], positions_with[2]
    return alone**2 / (2 * (collisions + 3 * math.sqrt(collisions) + _COLLISION_MARGIN))


def _step_walkers(
    game: AnyGame, walkers_at: Counter[Hashable], rng: random.Random
) -> Counter[Hashable]:
    moved: Counter[Hashable] = Counter()
    for state, walkers in walkers_at.items():
        if not game.is_end(state) and (actions := game.actions(state)):
            for action, count in Counter(rng.choices(actions, k=walkers)).items():
                moved[game.successor(state, action)] += count
    return moved
