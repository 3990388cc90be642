"""The connect four AI: an exact solver, and alpha-beta where that runs out of time."""

from collections.abc import Hashable

from plyhall_ai.core.context import SearchContext
from plyhall_ai.games.connect4.evaluator import Connect4Evaluator
from plyhall_ai.games.connect4.solver_root import solve_root
from plyhall_ai.games.game_ai import BenchPosition, GameAI
from plyhall_games.builtin.connect4.game import Connect4
from plyhall_protocol.jobs.job import SearchResult
from plyhall_protocol.types import FULL_STRENGTH


class Connect4AI(GameAI[Connect4]):
    bench_positions = (
        BenchPosition(14),
        BenchPosition(14, position="4453"),
        BenchPosition(None, position="4444455326"),
    )

    def evaluator(self, state: Hashable, level: int = FULL_STRENGTH) -> Connect4Evaluator:
        assert isinstance(state, bytes)
        return Connect4Evaluator(self.game.position(state))

    def solve(self, context: SearchContext) -> SearchResult | None:
        return solve_root(context)
