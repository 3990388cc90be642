"""The tic-tac-toe AI: alpha-beta, which reaches the end of every line."""

from collections.abc import Hashable

from plyhall_ai.games.game_ai import BenchPosition, GameAI
from plyhall_ai.games.tictactoe.evaluator import TicTacToeEvaluator
from plyhall_games.builtin.tictactoe.game import TicTacToe
from plyhall_protocol.types import FULL_STRENGTH


class TicTacToeAI(GameAI[TicTacToe]):
    bench_positions = (BenchPosition(9), BenchPosition(8, "a1"))

    def evaluator(self, state: Hashable, level: int = FULL_STRENGTH) -> TicTacToeEvaluator:
        assert isinstance(state, bytes)
        return TicTacToeEvaluator(self.game.position(state))
