"""The backgammon AI: expectiminimax with a neural network evaluation."""

from collections.abc import Hashable

from plyhall_ai.expectimax.backgammon.tree import BackgammonTree
from plyhall_ai.games.game_ai import BenchPosition, GameAI
from plyhall_games.backgammon.game import Backgammon
from plyhall_games.backgammon.state import State


class BackgammonAI(GameAI[Backgammon]):
    """Expectiminimax with a neural network evaluation."""

    bench_positions = (
        BenchPosition(3, "31"),
        BenchPosition(3, "64"),
    )

    def stochastic_position(self, state: Hashable) -> BackgammonTree:
        assert isinstance(state, State)
        return BackgammonTree(state)
