"""Checkers: captures are forced, so the mover may not stand pat while one is pending."""

from __future__ import annotations

import cython
from cython import int as i32
from cython import pointer
from cython.cimports.plyhall_ai.games.checkers import indexing
from cython.cimports.plyhall_ai.games.checkers.features import (
    TERMS,
    WEIGHT_SCALE,
    Terms,
    find_terms,
)
from cython.cimports.plyhall_ai.games.checkers.tablebase import Endgames
from cython.cimports.plyhall_ai.search.alphabeta.evaluator import Evaluator
from cython.cimports.plyhall_ai.search.alphabeta.ordering.move_scores import CAPTURE
from cython.cimports.plyhall_games.builtin.checkers import board as checkers
from cython.cimports.plyhall_games.builtin.checkers.board import Board
from cython.cimports.plyhall_games.builtin.checkers.position import CheckersPosition

from plyhall_ai.games.checkers.features import WEIGHT_COUNT
from plyhall_ai.games.checkers.weights import read_weights

# Above any evaluation, but no proof: the table knows nothing of the forty-move rule.
_KNOWN_WIN = cython.declare(i32, 5000)


@cython.final
@cython.cclass
class CheckersEvaluator(Evaluator):
    game: CheckersPosition
    endgames: Endgames | None
    weight_bytes: bytes
    weights: cython.p_short

    def __init__(
        self,
        position: CheckersPosition,
        endgames: Endgames | None = None,
        weights: bytes | None = None,
    ) -> None:
        super().__init__(position)
        self.game = position
        self.endgames = endgames
        self.weight_bytes = weights or read_weights()
        if len(self.weight_bytes) != 2 * WEIGHT_COUNT:
            raise ValueError("these are not weights for checkers")
        self.weights = cython.cast(cython.p_short, cython.cast(cython.p_char, self.weight_bytes))
        # There is no `try_pass`: having to move is often what loses at checkers.
        self.allows_pruning = True
        self.history_matters = True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-32000, check=False)
    def evaluate(self) -> i32:
        board: pointer[Board] = self.game.board
        if self.endgames is None or not indexing.is_covered(board) or self.is_threatened():
            return self._judge()
        entry: i32 = self.endgames.entry(board)
        if not entry:
            return self._judge() // 16  # Among draws, it keeps the one that is easiest to hold.
        return 8 * entry - _KNOWN_WIN if entry & 1 else _KNOWN_WIN - 8 * entry

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_threatened(self) -> cython.bint:
        """Quiescence then tries every legal move, which is every capture, or finds none."""
        board: pointer[Board] = self.game.board
        return checkers.jumpers(board, board.side) != 0 or not checkers.can_step(board, board.side)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_quiet(self, move: i32) -> cython.bint:
        return not checkers.jumps_of(move)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rank(self, moves: cython.p_int, ranks: cython.p_int, count: i32, depth: i32) -> cython.void:
        index: i32
        for index in range(count):
            jumps: i32 = checkers.jumps_of(moves[index])
            ranks[index] = CAPTURE + jumps if jumps else 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _judge(self) -> i32:
        terms = cython.declare(Terms)
        find_terms(self.game.board, cython.address(terms))
        total: i32 = 0
        index: i32
        for index in range(TERMS):
            total += self.weights[terms.weights[index]] * terms.amounts[index]
        return (-total if self.game.board.side else total) // WEIGHT_SCALE
