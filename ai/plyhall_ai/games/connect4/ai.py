"""The connect four AI: an exact solver, and alpha-beta where that runs out of time."""

from collections.abc import Hashable

from plyhall_ai.connect4.proving import proven_thought
from plyhall_ai.games.game_ai import BenchPosition, GameAI
from plyhall_ai.guides.connect4 import Connect4Guide
from plyhall_ai.task import Task
from plyhall_games.connect4.game import Connect4
from plyhall_protocol.jobs import Thought
from plyhall_protocol.parts import FULL_STRENGTH


class Connect4AI(GameAI[Connect4]):
    """An exact solver, and alpha-beta where that runs out of time."""

    bench_positions = (
        BenchPosition(14),
        BenchPosition(14, position="4453"),
        BenchPosition(None, position="4444455326"),
    )

    def evaluator(self, state: Hashable, level: int = FULL_STRENGTH) -> Connect4Guide:
        assert isinstance(state, bytes)
        return Connect4Guide(self.game.position(state))

    def solve(self, task: Task) -> Thought | None:
        return proven_thought(task)
