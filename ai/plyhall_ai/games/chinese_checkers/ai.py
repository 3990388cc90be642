"""The Chinese checkers AI: one evaluator for alpha-beta, max^n and the paranoid search."""

from collections.abc import Hashable

from plyhall_ai.games.chinese_checkers.evaluator import ChineseCheckersEvaluator
from plyhall_ai.games.game_ai import BenchPosition, GameAI
from plyhall_games.builtin.chinese_checkers.game import ChineseCheckers
from plyhall_protocol.types import FULL_STRENGTH


class ChineseCheckersAI(GameAI[ChineseCheckers]):
    bench_positions = (BenchPosition(8),)

    def evaluator(self, state: Hashable, level: int = FULL_STRENGTH) -> ChineseCheckersEvaluator:
        assert isinstance(state, bytes)
        return ChineseCheckersEvaluator(self.game.position(state))

    def multiplayer_evaluator(self, state: Hashable) -> ChineseCheckersEvaluator:
        return self.evaluator(state)
