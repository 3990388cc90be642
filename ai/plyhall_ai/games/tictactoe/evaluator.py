"""Tic-tac-toe: a side is as well off as the lines that are still open to it."""

import cython
from cython import int as i32
from cython.cimports.plyhall_ai.search.alphabeta.evaluator import Evaluator
from cython.cimports.plyhall_games.builtin.tictactoe.position import TicTacToePosition
from cython.cimports.plyhall_games.core.intrinsics import count_bits

from plyhall_games.builtin.tictactoe.position import LINES

_LINES = cython.declare(cython.int[8], list(LINES))


@cython.final
@cython.cclass
class TicTacToeEvaluator(Evaluator):
    game: TicTacToePosition

    def __init__(self, position: TicTacToePosition) -> None:
        super().__init__(position)
        self.game = position

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-32000, check=False)
    def evaluate(self) -> i32:
        score: i32 = 0
        index: i32
        for index in range(8):
            ours: i32 = count_bits(self.game.marks[self.game.side] & _LINES[index])
            theirs: i32 = count_bits(self.game.marks[self.game.side ^ 1] & _LINES[index])
            if not ours or not theirs:
                score += 20 * (ours * ours - theirs * theirs)
        return score
