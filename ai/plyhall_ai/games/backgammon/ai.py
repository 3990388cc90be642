"""The backgammon AI: which evaluation and which search a job gets."""

from collections.abc import Hashable
from functools import cache

from plyhall_ai.core.context import SearchContext
from plyhall_ai.games.backgammon.bearoff import BearoffTable
from plyhall_ai.games.backgammon.evaluator import Evaluator, FullEvaluator, SmallEvaluator
from plyhall_ai.games.backgammon.large_network import LargeNetworks
from plyhall_ai.games.backgammon.player import Player
from plyhall_ai.games.backgammon.position import BackgammonStochasticPosition, shipped_network
from plyhall_ai.games.game_ai import BenchPosition, GameAI
from plyhall_games.builtin.backgammon.game import Backgammon
from plyhall_games.builtin.backgammon.state import Phase, State
from plyhall_protocol.jobs.job import SearchResult
from plyhall_protocol.types import FULL_STRENGTH

_large_networks = cache(LargeNetworks)
_bearoff_table = cache(BearoffTable)


def full_evaluator() -> Evaluator:
    return FullEvaluator(_large_networks(), _bearoff_table())


class BackgammonAI(GameAI[Backgammon]):
    bench_positions = (BenchPosition(3, "31"), BenchPosition(3, "64"))
    finds_best_lines = True

    def warm_up(self) -> None:
        full_evaluator()

    def own_search(self, context: SearchContext) -> SearchResult | None:
        state = context.state
        assert isinstance(state, State)
        if context.job.level == FULL_STRENGTH or state.phase is Phase.CONCEDING:
            return Player(context, self.game, state, full_evaluator()).search()
        if self.game.rules.is_plain and not context.job.multi_pv:
            return None  # The levels' ratings were measured with expectiminimax.
        return Player(context, self.game, state, SmallEvaluator(shipped_network())).search()

    def stochastic_position(self, state: Hashable) -> BackgammonStochasticPosition:
        assert isinstance(state, State)
        return BackgammonStochasticPosition(state)
