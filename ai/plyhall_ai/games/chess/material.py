"""An evaluation by material alone: 9, 5, 3, 3 and 1."""

from __future__ import annotations

import cython
from cython import int as i32
from cython.cimports.plyhall_ai.search.alphabeta.evaluator import Evaluator
from cython.cimports.plyhall_games.builtin.chess import board as chess
from cython.cimports.plyhall_games.builtin.chess.position import ChessPosition
from cython.cimports.plyhall_games.core.intrinsics import count_bits

_CENTIPAWNS = cython.declare(cython.int[6], [0, 100, 300, 300, 500, 900])


def counting_material(evaluator: Evaluator) -> Evaluator | None:
    """The evaluator with material as its evaluation, or None if the game is not chess."""
    return MaterialEvaluator(evaluator) if isinstance(evaluator.position, ChessPosition) else None


@cython.final
@cython.cclass
class MaterialEvaluator(Evaluator):
    """Counts material. It allows no pruning, so that a result can be worked out by hand."""

    inner: Evaluator
    game: ChessPosition

    def __init__(self, inner: Evaluator) -> None:
        super().__init__(inner.position)
        self.inner = inner
        self.game = inner.position  # type: ignore[assignment]
        self.is_path_dependent = inner.is_path_dependent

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
            balance += _CENTIPAWNS[kind] * (own - others)
        return balance

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def in_check(self) -> cython.bint:
        return self.inner.in_check()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def generate_noisy(self, moves: cython.p_int) -> i32:
        return self.inner.generate_noisy(moves)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_quiet(self, move: i32) -> cython.bint:
        return self.inner.is_quiet(move)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def score_moves(
        self, moves: cython.p_int, scores: cython.p_int, count: i32, depth: i32
    ) -> cython.void:
        self.inner.score_moves(moves, scores, count, depth)
