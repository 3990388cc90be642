"""The checkers evaluator. Captures are forced, so a pending capture counts as check."""

import cython
from cython import int as i32
from cython import pointer
from cython.cimports.plyhall_ai.games.checkers import features, indexing
from cython.cimports.plyhall_ai.games.checkers.features import Terms
from cython.cimports.plyhall_ai.games.checkers.tablebase import Tablebase
from cython.cimports.plyhall_ai.search.alphabeta.evaluator import Evaluator
from cython.cimports.plyhall_ai.search.alphabeta.move_scores import CAPTURE
from cython.cimports.plyhall_games.builtin.checkers import board as checkers
from cython.cimports.plyhall_games.builtin.checkers.board import Board
from cython.cimports.plyhall_games.builtin.checkers.position import CheckersPosition

from plyhall_ai.games.checkers.features import WEIGHT_COUNT
from plyhall_ai.games.checkers.weights import read_weights

# Above any evaluation, but no proof: the tablebase ignores the forty-move rule.
_KNOWN_WIN = cython.declare(i32, 5000)


class CheckersEvaluator(Evaluator):
    def __init__(
        self,
        position: CheckersPosition,
        tablebase: Tablebase | None = None,
        weights: bytes | None = None,
    ) -> None:
        super().__init__(position)
        self.game = position
        self.tablebase: Tablebase | None = tablebase
        self.weight_bytes = weights or read_weights()
        if len(self.weight_bytes) != 2 * WEIGHT_COUNT:
            raise ValueError("these are not weights for checkers")
        self.weights = cython.cast(cython.p_short, cython.cast(cython.p_char, self.weight_bytes))
        # There is no `do_null_move`: having to move is often what loses at checkers.
        self.allows_pruning = True
        self.is_path_dependent = True

    def evaluate(self) -> i32:
        board: pointer[Board] = self.game.board
        if self.tablebase is None or not indexing.is_covered(board) or self.in_check():
            return self._linear_eval()
        entry: i32 = self.tablebase.entry(board)
        if not entry:
            return self._linear_eval() // 16  # Prefers the draw that is easiest to hold.
        return 8 * entry - _KNOWN_WIN if entry & 1 else _KNOWN_WIN - 8 * entry

    def in_check(self) -> cython.bint:
        """Whether a capture is forced or no move exists. Quiescence then tries every move."""
        board: pointer[Board] = self.game.board
        return checkers.jumpers(board, board.side) != 0 or not checkers.can_step(board, board.side)

    def is_quiet(self, move: i32) -> cython.bint:
        return not checkers.jumps_of(move)

    def score_moves(
        self, moves: cython.p_int, scores: cython.p_int, count: i32, depth: i32
    ) -> cython.void:
        index: i32
        for index in range(count):
            jumps: i32 = checkers.jumps_of(moves[index])
            scores[index] = CAPTURE + jumps if jumps else 0

    def _linear_eval(self) -> i32:
        terms = cython.declare(Terms)
        features.find_terms(self.game.board, cython.address(terms))
        total: i32 = 0
        index: i32
        for index in range(features.TERMS):
            total += self.weights[terms.weights[index]] * terms.amounts[index]
        return (-total if self.game.board.side else total) // features.WEIGHT_SCALE
