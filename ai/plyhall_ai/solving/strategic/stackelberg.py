"""The best mixed strategy for a leader to commit to, with a linear program for each reply.

This is the strong Stackelberg equilibrium (Conitzer and Sandholm): the follower sees the mixture,
and breaks ties in the leader's favour. Several followers reply with a pure equilibrium.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from plyhall_ai.solving.strategic.best_responses import payoff_array
from plyhall_ai.solving.strategic.linear_programs import best_distribution
from plyhall_ai.solving.strategies.strategy import Strategy, Values, expectation, pure
from plyhall_games.matrices.matrix import Matrix


class Commitment(NamedTuple):
    leader: int
    strategy: Strategy
    value: Values


def best_commitment(
    matrix: Matrix, leader: int, should_stop: Callable[[], bool]
) -> Commitment | None:
    """The commitment, unless it is told to stop or the followers never have a pure reply."""
    followers = [seat for seat in range(len(matrix.seats)) if seat != leader]
    payoffs = [np.moveaxis(payoff_array(matrix, x), leader, -1) for x in range(len(matrix.seats))]
    bounds = payoffs[leader].max(axis=-1)
    best = None
    for reply in sorted(np.ndindex(bounds.shape), key=lambda each: -bounds[each]):
        if best and bounds[reply] <= best.value[leader]:
            break
        if should_stop():
            return None
        losses = [
            payoffs[seat][reply] - payoffs[seat][(*reply[:axis], slice(None), *reply[axis + 1 :])]
            for axis, seat in enumerate(followers)
        ]
        if (mixture := best_distribution(payoffs[leader][reply], np.vstack(losses))) is None:
            continue
        value = expectation(mixture, zip(*(own[reply] for own in payoffs), strict=True))
        if best is None or value[leader] > best.value[leader]:
            replies = {x: pure(y, matrix.shape[x]) for x, y in zip(followers, reply, strict=True)}
            best = Commitment(leader, {**replies, leader: mixture}, value)
    return best
