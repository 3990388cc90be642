"""The chess evaluator: NNUE evaluation, MVV-LVA and SEE move ordering, and null moves."""

from __future__ import annotations

import cython
from cython import bint, p_int, pointer
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.plyhall_ai.games.chess import see
from cython.cimports.plyhall_ai.games.chess.endgames import mating_score
from cython.cimports.plyhall_ai.games.chess.nnue.accumulators import Accumulators
from cython.cimports.plyhall_ai.games.chess.see import Checks
from cython.cimports.plyhall_ai.search.alphabeta.evaluator import Evaluator
from cython.cimports.plyhall_ai.search.alphabeta.move_scores import (
    CAPTURE,
    FROM_TO_SIZE,
    LOSING_CAPTURE,
)
from cython.cimports.plyhall_games.builtin.chess import board as chess
from cython.cimports.plyhall_games.builtin.chess.attacks import pawn_attacks
from cython.cimports.plyhall_games.builtin.chess.board import Board
from cython.cimports.plyhall_games.builtin.chess.movegen import generate_moves, generate_moves_to
from cython.cimports.plyhall_games.builtin.chess.position import ChessPosition
from cython.cimports.plyhall_games.core.bounds import MAX_MOVES
from cython.cimports.plyhall_games.core.intrinsics import bit, count_bits, hash64

from plyhall_ai.games.chess.nnue.network import Network, small_network

_SPREAD = cython.declare(u64, 0x9E3779B97F4A7C15)


class ChessEvaluator(Evaluator):
    """Everything that alpha-beta needs to know about chess."""

    def __init__(self, position: ChessPosition, network: Network | None = None) -> None:
        super().__init__(position)
        self.game = position
        self.accumulators = Accumulators(network or small_network(), position)
        self.allows_pruning = self.stages_moves = self.is_path_dependent = True

    def evaluate(self) -> i32:
        board: pointer[Board] = self.game.board
        if not self.game.has_moves():
            return 0
        score: i32 = 0
        if count_bits(board.of_side[board.side]) == 1:
            score = -mating_score(board, board.side ^ 1)
        elif count_bits(board.of_side[board.side ^ 1]) == 1:
            score = mating_score(board, board.side)
        # A lead fades as the fifty moves run out, so the leader looks for progress.
        return score or self.raw_evaluation() * (200 - board.halfmoves) // 200

    def raw_evaluation(self) -> i32:
        return self.accumulators.evaluate()

    def in_check(self) -> bint:
        return self.game.board.checkers != 0

    def generate_noisy(self, moves: p_int) -> i32:
        return generate_moves(self.game.board, moves, chess.NOISY)

    def generate_quiet(self, moves: p_int, only_checks: bint) -> i32:
        board: pointer[Board] = self.game.board
        if not only_checks:
            return generate_moves(board, moves, chess.QUIET)
        checks: pointer[Checks] = self._checks()
        count: i32 = generate_moves_to(board, moves, chess.QUIET, checks.targets)
        kept: i32 = 0
        index: i32
        for index in range(count):
            moves[kept] = moves[index]
            kept += see.gives_check(board, checks, moves[index])
        return kept

    def is_quiet(self, move: i32) -> bint:
        return not see.material_won(self.game.board, move)

    def score_moves(self, moves: p_int, scores: p_int, count: i32, depth: i32) -> cython.void:
        """The most valuable victim first. Of quiet moves, those that save a piece from a pawn."""
        board: pointer[Board] = self.game.board
        them: i32 = board.side ^ 1
        unsafe: u64 = pawn_attacks(chess.pieces(board, them, chess.PAWN), them)
        index: i32
        for index in range(count):
            move: i32 = moves[index]
            kind: i32 = board.kind_at[chess.origin_of(move)]
            is_plain: bint = not board.kind_at[chess.target_of(move)] | chess.move_type_of(move)
            won: i32 = 0 if is_plain else see.material_won(board, move)
            if won:
                losing: bint = see.loses_exchange(board, move, 0)
                scores[index] = (LOSING_CAPTURE if losing else CAPTURE) + 24 * won - kind
            else:
                saved: i32 = unsafe & bit(chess.origin_of(move)) != 0
                saved -= unsafe & bit(chess.target_of(move)) != 0
                scores[index] = 12_000 * saved * (kind != chess.PAWN)

    def do_null_move(self) -> bint:
        board: pointer[Board] = self.game.board
        if not board.of_side[board.side] & ~(board.of_kind[chess.PAWN] | board.of_kind[chess.KING]):
            return False
        self.game.make_null_move()
        return True

    def is_legal(self, move: i32) -> bint:
        if not chess.move_type_of(move):
            return see.is_legal_ordinary_move(self.game.board, move)
        if not self.game.board.of_side[self.game.board.side] & bit(chess.origin_of(move)):
            return False
        moves = cython.declare(cython.int[MAX_MOVES])
        index: i32
        for index in range(generate_moves(self.game.board, moves, chess.ALL_MOVES)):
            if moves[index] == move:
                return True
        return False

    def gives_check(self, move: i32) -> bint:
        return see.gives_check(self.game.board, self._checks(), move)

    def _checks(self) -> pointer[Checks]:
        checks: pointer[Checks] = self.checks + (self.game.board - self.game.boards)
        if checks.key != self.game.board.key:
            see.find_checks(self.game.board, checks)
        return checks

    def see_ge(self, move: i32, threshold: i32) -> bint:
        return not see.loses_exchange(self.game.board, move, -threshold)

    def piece_to_index(self, move: i32) -> i32:
        return see.piece_and_target(self.game.board, move)

    def history_indices(
        self, moves: p_int, butterfly: p_int, piece_to: p_int, count: i32
    ) -> cython.void:
        board: pointer[Board] = self.game.board
        index: i32
        for index in range(count):
            butterfly[index] = moves[index] & FROM_TO_SIZE - 1
            piece_to[index] = see.piece_and_target(board, moves[index])

    def captured_kind(self, move: i32) -> i32:
        return self.game.board.kind_at[chess.target_of(move)]

    def correction_keys(self, keys: cython.p_ulonglong) -> i32:
        """The pawn structure."""
        white: u64 = chess.pieces(self.game.board, chess.WHITE, chess.PAWN)
        black: u64 = chess.pieces(self.game.board, chess.BLACK, chess.PAWN)
        keys[0] = hash64(white * _SPREAD + black)
        return 1

    def accepted_moves(self) -> dict[str, bool]:
        """For tests: each move that `is_legal` accepts, and whether it gives check."""
        moves = [move for move in range(8 * 64 * 64) if self.is_legal(move)]
        return {self.game.move_text(move): bool(self.gives_check(move)) for move in moves}

    def staged_moves(self, only_checks: bool) -> list[str]:
        """For tests: the noisy moves, and then the quiet ones."""
        moves = cython.declare(cython.int[MAX_MOVES])
        count: i32 = self.generate_noisy(moves)
        count += self.generate_quiet(cython.address(moves[count]), only_checks)
        return [self.game.move_text(moves[index]) for index in range(count)]
