"""The checkers AI: alpha-beta with a tuned evaluation and an endgame tablebase."""

from collections.abc import Hashable

from plyhall_ai.core.context import SearchContext
from plyhall_ai.games.checkers.evaluator import CheckersEvaluator
from plyhall_ai.games.checkers.tablebase import shipped_tablebase
from plyhall_ai.games.checkers.tablebase_root import solve_root
from plyhall_ai.games.game_ai import BenchPosition, GameAI
from plyhall_games.builtin.checkers.game import Checkers
from plyhall_protocol.jobs.job import SearchResult
from plyhall_protocol.types import FULL_STRENGTH


class CheckersAI(GameAI[Checkers]):
    bench_positions = (
        BenchPosition(11),
        BenchPosition(11, "11-15 23-19 8-11 22-17"),
        BenchPosition(11, position="W:W18,K22,27:B5,K10,12"),
        BenchPosition(None, position="B:WK32:BK1,K5"),
    )
    winning_score = 350

    def evaluator(self, state: Hashable, level: int = FULL_STRENGTH) -> CheckersEvaluator:
        assert isinstance(state, bytes)
        # A weaker level that played its endings perfectly would not err like a person.
        tablebase = shipped_tablebase() if level == FULL_STRENGTH else None
        return CheckersEvaluator(self.game.position(state), tablebase)

    def solve(self, context: SearchContext) -> SearchResult | None:
        return solve_root(context)
