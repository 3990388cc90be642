"""The tic-tac-toe AI: alpha-beta, which reaches the end of every line."""

from collections.abc import Hashable

from plyhall_ai.games.game_ai import BenchPosition, GameAI
from plyhall_ai.guides.tictactoe import TicTacToeGuide
from plyhall_games.tictactoe.game import TicTacToe
from plyhall_protocol.parts import FULL_STRENGTH


class TicTacToeAI(GameAI[TicTacToe]):
    """Alpha-beta, which reaches the end of every line."""

    bench_positions = (
        BenchPosition(9),
        BenchPosition(8, "a1"),
    )

    def evaluator(self, state: Hashable, level: int = FULL_STRENGTH) -> TicTacToeGuide:
        assert isinstance(state, bytes)
        return TicTacToeGuide(self.game.position(state))
