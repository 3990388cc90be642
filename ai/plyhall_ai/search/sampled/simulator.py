"""What the sampled searches share: checked steps through the rules, and random rollouts."""

import math
import random
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from plyhall_ai.core.control import SearchControl
from plyhall_games.core.errors import FaultyGame
from plyhall_games.core.game import CHANCE, AnyGame, Game, estimates
from plyhall_games.core.playouts import fast_playout
from plyhall_games.core.simultaneous import as_written, defines

MAX_PLIES = 1_000
MAX_TREE_SIZE = 100_000
"""A tree stops growing at this size, which bounds its memory."""
_MAX_PLIES_BEFORE_EVALUATION = 20


class OutOfTime(Exception):
    """The search's limits were reached in the middle of a simulation."""


class Candidate(NamedTuple):
    """A move, how often to play it, and the utility that the mover expects of it."""

    move: str
    probability: float
    value: float


class Simulator:
    """Plays moves within a search's limits."""

    def __init__(
        self, game: AnyGame, rng: random.Random, control: SearchControl, max_nodes: int | None
    ) -> None:
        self.game, self.rng, self.control = game, rng, control
        self.nodes, self._max_nodes = 0, max_nodes or math.inf
        self._fast_playout = fast_playout.dispatch(type(game))
        self._seats = len(game.facts.seats)
        self._is_chance_even = type(as_written(game)).probabilities is Game.probabilities
        self._max_plies = _MAX_PLIES_BEFORE_EVALUATION if defines(game, "evaluate") else MAX_PLIES

    def mover(self, state: Hashable) -> int:
        if not CHANCE <= (mover := self.game.player(state)) < self._seats:
            raise FaultyGame(f"player() gives {mover}, which is no seat")
        return mover

    def actions(self, state: Hashable) -> Sequence[Hashable]:
        if not (actions := self.game.actions(state)):
            raise FaultyGame("actions() is empty, yet is_end() is false")
        return actions

    def play(self, state: Hashable, action: Hashable) -> Hashable:
        """Raises `OutOfTime`. It asks at every move, as one of a user's game may take any time."""
        if self.nodes >= self._max_nodes or self.control.is_spent():
            raise OutOfTime
        self.nodes += 1
        after: Hashable = self.game.successor(state, action)
        return after

    def play_at_random(self, state: Hashable) -> Hashable:
        actions = self.actions(state)
        if self._is_chance_even or self.game.player(state) != CHANCE:
            return self.play(state, actions[int(self.rng.random() * len(actions))])
        if len(odds := list(map(float, self.game.probabilities(state)))) != len(actions):
            raise FaultyGame("probabilities() must give each action a share of 1")
        return self.play(state, self.rng.choices(actions, odds)[0])

    def rollout(self, state: Hashable) -> Sequence[float]:
        """Each seat's utility after random play, or its estimate if the game goes on too long."""
        is_end, play_at_random = self.game.is_end, self.play_at_random
        if played := self._fast_playout(self.game, state, self.rng, self._max_plies):
            state, self.nodes = played[0], self.nodes + played[1]
        else:
            for _ in range(self._max_plies):
                if is_end(state):
                    break
                state = play_at_random(state)
        values = self.game.utility(state) if is_end(state) else estimates(self.game, state)
        if not hasattr(values, "__len__") or len(values) != self._seats:
            raise FaultyGame("utility() needs a number for each seat")
        return values
