"""The Chinese checkers AI: one evaluator for alpha-beta, max^n and the paranoid search."""

from collections.abc import Hashable

from plyhall_ai.games.game_ai import BenchPosition, GameAI
from plyhall_ai.guides.chinese_checkers import ChineseCheckersGuide
from plyhall_games.chinese_checkers.game import ChineseCheckers
from plyhall_protocol.parts import FULL_STRENGTH


class ChineseCheckersAI(GameAI[ChineseCheckers]):
    """One evaluator for alpha-beta, max^n and the paranoid search."""

    bench_positions = (BenchPosition(8),)

    def evaluator(self, state: Hashable, level: int = FULL_STRENGTH) -> ChineseCheckersGuide:
        assert isinstance(state, bytes)
        return ChineseCheckersGuide(self.game.position(state))

    def multiplayer_evaluator(self, state: Hashable) -> ChineseCheckersGuide:
        return self.evaluator(state)
