"""The backgammon AI: expectiminimax with a neural network evaluation."""

from collections.abc import Hashable

from plyhall_ai.games.backgammon.position import BackgammonStochasticPosition
from plyhall_ai.games.game_ai import BenchPosition, GameAI
from plyhall_games.builtin.backgammon.game import Backgammon
from plyhall_games.builtin.backgammon.state import State


class BackgammonAI(GameAI[Backgammon]):
    bench_positions = (BenchPosition(3, "31"), BenchPosition(3, "64"))

    def stochastic_position(self, state: Hashable) -> BackgammonStochasticPosition:
        assert isinstance(state, State)
        return BackgammonStochasticPosition(state)
