"""The checkers AI: alpha-beta with a tuned evaluation and an endgame tablebase."""

from collections.abc import Hashable

from plyhall_ai.checkers.endgames import shipped_endgames
from plyhall_ai.checkers.proving import proven_thought
from plyhall_ai.games.game_ai import BenchPosition, GameAI
from plyhall_ai.guides.checkers import CheckersGuide
from plyhall_ai.task import Task
from plyhall_games.checkers.game import Checkers
from plyhall_protocol.jobs import Thought
from plyhall_protocol.parts import FULL_STRENGTH


class CheckersAI(GameAI[Checkers]):
    """Alpha-beta with a tuned evaluation and an endgame tablebase."""

    bench_positions = (
        BenchPosition(11),
        BenchPosition(11, "11-15 23-19 8-11 22-17"),
        BenchPosition(11, position="W:W18,K22,27:B5,K10,12"),
        BenchPosition(None, position="B:WK32:BK1,K5"),
    )

    def evaluator(self, state: Hashable, level: int = FULL_STRENGTH) -> CheckersGuide:
        assert isinstance(state, bytes)
        # A weaker level that played its endings perfectly would not err like a person.
        tablebase = shipped_endgames() if level == FULL_STRENGTH else None
        return CheckersGuide(self.game.position(state), tablebase)

    def solve(self, task: Task) -> Thought | None:
        return proven_thought(task)
