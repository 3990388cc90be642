"""The chess evaluator at full strength: tuned search parameters, and ordering by threats.

The lower levels count nodes, so they use `ChessEvaluator` itself, and no tuning changes them.
"""

from __future__ import annotations

import cython
from cython import int as i32
from cython import p_int, pointer
from cython import ulonglong as u64
from cython.cimports.plyhall_ai.games.chess import see
from cython.cimports.plyhall_ai.games.chess.evaluator import ChessEvaluator
from cython.cimports.plyhall_ai.games.chess.nnue.network import Network
from cython.cimports.plyhall_ai.games.chess.threats import Threats, find_threats, threat_index
from cython.cimports.plyhall_ai.search.alphabeta.move_scores import CAPTURE, LOSING_CAPTURE
from cython.cimports.plyhall_games.builtin.chess import board as chess
from cython.cimports.plyhall_games.builtin.chess.board import Board
from cython.cimports.plyhall_games.builtin.chess.position import ChessPosition
from cython.cimports.plyhall_games.core.intrinsics import hash64

from plyhall_ai.games.chess.parameters import CHESS_PARAMETERS

_ESCAPE_BONUS = cython.declare(i32, 24)  # For each centipawn that the piece is worth.
_CHECK_BONUS = cython.declare(i32, 10_000)


class TunedChessEvaluator(ChessEvaluator):
    """Adds threats to move ordering, and each side's pieces to correction history."""

    def __init__(self, position: ChessPosition, network: Network) -> None:
        super().__init__(position, network)
        self.parameters = CHESS_PARAMETERS  # type: ignore[assignment]

    def score_moves(self, moves: p_int, scores: p_int, count: i32, depth: i32) -> cython.void:
        """The most valuable victim first. Of quiet moves, checks and escapes from lesser pieces."""
        board: pointer[Board] = self.game.board
        threats: pointer[Threats] = cython.NULL
        checks: pointer[see.Checks] = cython.NULL
        index: i32
        for index in range(count):
            move: i32 = moves[index]
            origin: i32 = chess.origin_of(move)
            target: i32 = chess.target_of(move)
            kind: i32 = board.kind_at[origin]
            is_plain: cython.bint = not board.kind_at[target] | chess.move_type_of(move)
            won: i32 = 0 if is_plain else see.material_won(board, move)
            if won:
                losing: cython.bint = see.loses_exchange(board, move, 0)
                scores[index] = (LOSING_CAPTURE if losing else CAPTURE) + 32 * won - kind
                continue
            if not threats:
                threats, checks = self._threats(), self._checks()
            unsafe: u64 = threats.by_lesser[kind]
            saved: i32 = cython.cast(i32, unsafe >> origin & 1) - (unsafe >> target & 1)
            is_safe_check: i32 = (checks.from_squares[kind] & ~threats.attacked) >> target & 1
            scores[index] = _ESCAPE_BONUS * see.worth(kind) * saved + _CHECK_BONUS * is_safe_check

    def butterfly_index(self, move: i32) -> i32:
        return threat_index(self._threats(), move)

    def history_indices(
        self, moves: p_int, butterfly: p_int, piece_to: p_int, count: i32
    ) -> cython.void:
        board: pointer[Board] = self.game.board
        threats: pointer[Threats] = self._threats()
        index: i32
        for index in range(count):
            butterfly[index] = threat_index(threats, moves[index])
            piece_to[index] = see.piece_and_target(board, moves[index])

    def correction_keys(self, keys: cython.p_ulonglong) -> i32:
        """The pawn structure, and the placement of each side's other pieces."""
        ChessEvaluator.correction_keys(self, keys)
        board: pointer[Board] = self.game.board
        side: i32
        for side in range(2):
            pieces: u64 = board.of_side[side] & ~board.of_kind[chess.PAWN]
            straight: u64 = pieces & (board.of_kind[chess.ROOK] | board.of_kind[chess.QUEEN])
            diagonal: u64 = pieces & (board.of_kind[chess.BISHOP] | board.of_kind[chess.QUEEN])
            keys[1 + side] = hash64(pieces + 6 * straight + 26 * diagonal)
        return 3

    def _threats(self) -> pointer[Threats]:
        threats: pointer[Threats] = self.threats + (self.game.board - self.game.boards)
        if threats.key != self.game.board.key:
            find_threats(self.game.board, threats)
        return threats
