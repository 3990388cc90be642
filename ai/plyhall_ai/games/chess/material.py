"""The evaluation that every chess player learns first: 9, 5, 3, 3 and 1."""

# mypy: disable-error-code="misc, no-any-return, valid-type"

from __future__ import annotations

import cython
from cython import int as i32
from cython.cimports.plyhall_ai.search.alphabeta.evaluator import Evaluator
from cython.cimports.plyhall_games.builtin.chess import board as chess
from cython.cimports.plyhall_games.builtin.chess.position import ChessPosition
from cython.cimports.plyhall_games.core.intrinsics import count_bits

_HUNDREDTHS = cython.declare(cython.int[6], [0, 100, 300, 300, 500, 900])


def counting_material(guide: Evaluator) -> Evaluator | None:
    """The same guide but for its evaluation, if its game has pieces of known worth."""
    return MaterialEvaluator(guide) if isinstance(guide.position, ChessPosition) else None


@cython.final
@cython.cclass
class MaterialEvaluator(Evaluator):
    """It allows no pruning, so that a result can be worked out by hand."""

    usual: Evaluator
    game: ChessPosition

    def __init__(self, usual: Evaluator) -> None:
        super().__init__(usual.position)
        self.usual = usual
        self.game = usual.position  # type: ignore[assignment]
        self.history_matters = usual.history_matters

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-32000, check=False)
    def evaluate(self) -> i32:
        if not self.game.has_moves():
            return 0
        side: i32 = self.game.board.side
        balance: i32 = 0
        kind: i32
        for kind in range(chess.PAWN, chess.KING):
            own: i32 = count_bits(chess.pieces(self.game.board, side, kind))
            others: i32 = count_bits(chess.pieces(self.game.board, side ^ 1, kind))
            balance += _HUNDREDTHS[kind] * (own - others)
        return balance

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_threatened(self) -> cython.bint:
        return self.usual.is_threatened()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def generate_noisy(self, moves: cython.p_int) -> i32:
        return self.usual.generate_noisy(moves)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_quiet(self, move: i32) -> cython.bint:
        return self.usual.is_quiet(move)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rank(self, moves: cython.p_int, ranks: cython.p_int, count: i32, depth: i32) -> cython.void:
        self.usual.rank(moves, ranks, count, depth)
