"""Chess: captures first, by what they win, and passes wherever zugzwang is unlikely."""

from __future__ import annotations

from typing import Any

import cython
from cython import bint, p_int, pointer
from cython import int as i32
from cython import ulonglong as u64

if not cython.compiled:
    from plyhall_ai.alphabeta.ranking import CAPTURE, LOSING_CAPTURE
    from plyhall_ai.guides import chess_tactics as tactics
    from plyhall_ai.guides.chess_endings import mating_score
    from plyhall_ai.guides.chess_network import Network
    from plyhall_ai.guides.guide import Guide
    from plyhall_games.chess import board as chess
    from plyhall_games.chess.attacks import pawn_attacks
    from plyhall_games.chess.board import Board
    from plyhall_games.chess.generation import generate_moves
    from plyhall_games.chess.position import ChessPosition
    from plyhall_games.intrinsics import bit, count_bits
else:
    from cython.cimports.plyhall_ai.alphabeta.ranking import CAPTURE, LOSING_CAPTURE
    from cython.cimports.plyhall_ai.guides import chess_tactics as tactics
    from cython.cimports.plyhall_ai.guides.chess_endings import mating_score
    from cython.cimports.plyhall_ai.guides.chess_network import Network
    from cython.cimports.plyhall_ai.guides.guide import Guide
    from cython.cimports.plyhall_games.chess import board as chess
    from cython.cimports.plyhall_games.chess.attacks import pawn_attacks
    from cython.cimports.plyhall_games.chess.board import Board
    from cython.cimports.plyhall_games.chess.generation import generate_moves
    from cython.cimports.plyhall_games.chess.position import ChessPosition
    from cython.cimports.plyhall_games.intrinsics import bit, count_bits

_SPREAD = cython.declare(u64, 0x9E3779B97F4A7C15)


class ChessGuide(Guide):
    if not cython.compiled:
        checks: Any
        checks_key: int

    def __init__(self, position: ChessPosition) -> None:
        super().__init__(position)
        self.game = position
        self.network = Network()
        self.allows_pruning = self.stages_moves = self.history_matters = True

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
        return score or self.judge() * (200 - board.halfmoves) // 200

    def judge(self) -> i32:
        return self.network.evaluate(self.game.board)

    def is_threatened(self) -> bint:
        return self.game.board.checkers != 0

    def generate_noisy(self, moves: p_int) -> i32:
        return generate_moves(self.game.board, moves, True)

    def is_quiet(self, move: i32) -> bint:
        return not tactics.material_won(self.game.board, move)

    def rank(self, moves: p_int, ranks: p_int, count: i32, depth: i32) -> cython.void:
        """The most valuable victim first. Of quiet moves, those that save a piece from a pawn."""
        board: pointer[Board] = self.game.board
        them: i32 = board.side ^ 1
        unsafe: u64 = pawn_attacks(chess.pieces(board, them, chess.PAWN), them)
        index: i32
        for index in range(count):
            move: i32 = moves[index]
            kind: i32 = board.kind_at[chess.origin_of(move)]
            won: i32 = tactics.material_won(board, move)
            if won:
                losing: bint = tactics.loses_exchange(board, move, 0)
                ranks[index] = (LOSING_CAPTURE if losing else CAPTURE) + 24 * won - kind
            else:
                saved: i32 = unsafe & bit(chess.origin_of(move)) != 0
                saved -= unsafe & bit(chess.target_of(move)) != 0
                ranks[index] = 12_000 * saved * (kind != chess.PAWN)

    def try_pass(self) -> bint:
        board: pointer[Board] = self.game.board
        if not board.of_side[board.side] & ~(board.of_kind[chess.PAWN] | board.of_kind[chess.KING]):
            return False
        self.game.pass_turn()
        return True

    def vouches_for(self, move: i32) -> bint:
        return tactics.is_legal_and_ordinary(self.game.board, move)

    def threatens(self, move: i32) -> bint:
        if self.checks_key != self.game.board.key:
            self.checks_key = self.game.board.key
            tactics.find_checks(self.game.board, cython.address(self.checks))
        return tactics.gives_check(self.game.board, cython.address(self.checks), move)

    def loses_more_than(self, move: i32, margin: i32) -> bint:
        return tactics.loses_exchange(self.game.board, move, margin)

    def signature(self, move: i32) -> i32:
        board: pointer[Board] = self.game.board
        piece: i32 = 6 * board.side + board.kind_at[chess.origin_of(move)] - 1
        return 64 * piece + chess.target_of(move)

    def victim(self, move: i32) -> i32:
        return self.game.board.kind_at[chess.target_of(move)]

    def structure(self) -> u64:
        white: u64 = chess.pieces(self.game.board, chess.WHITE, chess.PAWN)
        black: u64 = chess.pieces(self.game.board, chess.BLACK, chess.PAWN)
        return (white * _SPREAD + black + 1) * _SPREAD >> 32

    def vouched_moves(self) -> dict[str, bool]:
        """For Python callers: each move that it would vouch for, and whether that threatens."""
        moves = [move for move in range(64 * 64) if self.vouches_for(move)]
        return {self.game.move_text(move): bool(self.threatens(move)) for move in moves}
