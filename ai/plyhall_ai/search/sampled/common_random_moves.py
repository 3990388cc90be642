"""Random moves that stay alike from one simulation to the next (common random numbers).

Each action has a timer with an exponential delay, which runs only while the action is legal, and
the first to expire is played. Such timers have no memory, so every choice has exactly the right
odds. Yet two simulations with the same delays play much the same cards in the same order, and their
difference shows the worth of the move that they began with.
"""

import random
from collections.abc import Hashable, Sequence

import cython
from cython import double, pointer
from cython import int as i32
from cython.cimports.libc.math import INFINITY, log
from cython.cimports.plyhall_ai.search.sampled.timers import MAX_TIMERS, Timer
from cython.cimports.plyhall_games.core.intrinsics import hash64


class CommonRandomMoves:
    """Chooses at random. After `rewind`, it draws the same delays again."""

    def __init__(self, rng: random.Random) -> None:
        self.rng, self.numbers = rng, {}
        self.reseed()

    def reseed(self) -> None:
        self.seed = self.rng.getrandbits(64)
        self.rewind()

    def rewind(self) -> None:
        self.simulation += 1

    def choose(
        self, seat: i32, actions: Sequence[Hashable], odds: Sequence[float] | None
    ) -> Hashable:
        """One of the actions, by these odds or else evenly."""
        count: i32 = len(actions)
        if count == 1:
            return actions[0]
        if count > MAX_TIMERS:
            return self.rng.choices(actions, odds)[0]
        if len(self.numbers) + count > MAX_TIMERS:
            self.numbers.clear()
        first: i32 = 0
        wait: double = INFINITY
        index: i32
        for index in range(count):
            timer: pointer[Timer] = self._timer_of(actions[index])
            timer.rate = 1 if odds is None else odds[index]
            self.running[index] = timer
            if timer.left < wait * timer.rate:
                first, wait = index, timer.left / timer.rate
        for index in range(count):
            self.running[index].left -= wait * self.running[index].rate
        self._restart(self.running[first])
        return actions[first]

    def _timer_of(self, action: Hashable) -> pointer[Timer]:
        if (number := self.numbers.get(action)) is None:
            number = self.numbers[action] = len(self.numbers)
        timer: pointer[Timer] = self.timers + cython.cast(i32, number)
        if timer.simulation != self.simulation:
            timer.simulation, timer.bits = (
                self.simulation,
                hash64(self.seed + (timer - self.timers)),
            )
            self._restart(timer)
        return timer

    def _restart(self, timer: pointer[Timer]) -> cython.void:
        timer.bits = hash64(timer.bits)
        timer.left = -log(((timer.bits >> 11) + 1) * 2.0**-53)
