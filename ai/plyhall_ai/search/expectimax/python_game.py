"""The stochastic position for any game with chance that is written in plain Python."""

from collections.abc import Hashable

import cython
from cython import int as i32
from cython.cimports.plyhall_ai.core import checked_calls
from cython.cimports.plyhall_ai.search.expectimax.bounds import (
    CHANCE_PLAYER,
    MAX_BRANCHES,
    MAX_HEIGHT,
    TERMINAL_PLAYER,
)
from cython.cimports.plyhall_ai.search.expectimax.stochastic_position import StochasticPosition

from plyhall_games.core.game import AnyGame


class PythonGameStochasticPosition(StochasticPosition):
    """A stack of the game's states, with the actions of each."""

    def __init__(self, game: AnyGame, state: Hashable) -> None:
        # One move of a user's game may take any time, so the clock is read after each.
        super().__init__(game.facts.max_utility, moves_between_polls=1)
        self.game = game
        self.states = [None] * (MAX_HEIGHT + 1)
        self.actions = [[]] * (MAX_HEIGHT + 1)
        self.odds = [[]] * (MAX_HEIGHT + 1)
        self._enter(state)

    def _enter(self, state: Hashable) -> cython.void:
        self.states[self.height], self.actions[self.height] = state, []
        is_end = self.game.is_end(state)
        self.movers[self.height] = (
            TERMINAL_PLAYER if is_end else checked_calls.mover_of(self.game, state, 2)
        )

    def side_to_move(self) -> i32:
        return self.movers[self.height]

    def expand(self) -> i32:
        with cython.gil:
            return len(self.actions[self.height]) or self._find_actions()

    def _find_actions(self) -> i32:
        state = self.states[self.height]
        actions = self.actions[self.height] = checked_calls.actions_of(
            self.game, state, MAX_BRANCHES
        )
        if self.side_to_move() == CHANCE_PLAYER:
            self.odds[self.height] = checked_calls.odds_of(self.game, state, len(actions))
        return len(actions)

    def probability(self, move: i32) -> cython.double:
        with cython.gil:
            return self.odds[self.height][move]

    def make(self, move: i32) -> i32:
        with cython.gil:
            self._advance(move)
        return 0

    def _advance(self, move: i32) -> cython.void:
        state = self.game.successor(self.states[self.height], self.actions[self.height][move])
        self.height += 1
        self._enter(state)

    def evaluate(self) -> cython.double:
        with cython.gil:
            return self._value()

    def _value(self) -> cython.double:
        state = self.states[self.height]
        if self.side_to_move() == TERMINAL_PLAYER:
            values = checked_calls.utilities_of(self.game, state, 2)
        else:
            values = checked_calls.estimates_of(self.game, state, 2)
        # Pruning relies on the bounds, so an evaluation that strays is held within them.
        return max(-self.scale, min(float(values[0]), self.scale))

    def move_text(self, move: i32) -> str:
        return self.game.move_text(self.states[self.height], self.actions[self.height][move])
