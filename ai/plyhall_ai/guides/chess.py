"""Chess: captures first, by what they win, and passes wherever zugzwang is unlikely."""

from __future__ import annotations

import cython
from cython import int as i32
from cython import pointer
from cython import ulonglong as u64

if not cython.compiled:
    from plyhall_ai.alphabeta.ranking import CAPTURE, LOSING_CAPTURE
    from plyhall_ai.guides.chess_evaluation import evaluate_board
    from plyhall_ai.guides.guide import Guide
    from plyhall_games.chess import board as chess
    from plyhall_games.chess.attacks import attackers
    from plyhall_games.chess.board import Board
    from plyhall_games.chess.generation import generate_moves
    from plyhall_games.chess.position import ChessPosition
    from plyhall_games.intrinsics import bit, lowest_bit
else:
    from cython.cimports.plyhall_ai.alphabeta.ranking import CAPTURE, LOSING_CAPTURE
    from cython.cimports.plyhall_ai.guides.chess_evaluation import evaluate_board
    from cython.cimports.plyhall_ai.guides.guide import Guide
    from cython.cimports.plyhall_games.chess import board as chess
    from cython.cimports.plyhall_games.chess.attacks import attackers
    from cython.cimports.plyhall_games.chess.board import Board
    from cython.cimports.plyhall_games.chess.generation import generate_moves
    from cython.cimports.plyhall_games.chess.position import ChessPosition
    from cython.cimports.plyhall_games.intrinsics import bit, lowest_bit

_EXCHANGE_VALUE = cython.declare(cython.int[7], [0, 1, 3, 3, 5, 9, 100])


@cython.final
@cython.cclass
class ChessGuide(Guide):
    game: ChessPosition

    def __init__(self, position: ChessPosition) -> None:
        super().__init__(position)
        self.game = position
        self.allows_pruning = True
        self.history_matters = True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-32000, check=False)
    def evaluate(self) -> i32:
        return evaluate_board(self.game.board) if self.game.has_moves() else 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_threatened(self) -> cython.bint:
        return self.game.board.checkers != 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def generate_noisy(self, moves: cython.p_int) -> i32:
        return generate_moves(self.game.board, moves, True)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_quiet(self, move: i32) -> cython.bint:
        return not _material_won(self.game.board, move)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rank(self, moves: cython.p_int, ranks: cython.p_int, count: i32, depth: i32) -> cython.void:
        """The most valuable victim first, and for each victim the least valuable attacker."""
        board: pointer[Board] = self.game.board
        index: i32
        for index in range(count):
            move: i32 = moves[index]
            ranks[index] = 8 * _material_won(board, move)
            if ranks[index]:
                losing: cython.bint = not chess.flavour_of(move) and _loses_exchange(board, move)
                ranks[index] += LOSING_CAPTURE if losing else CAPTURE
                ranks[index] -= board.kind_at[chess.origin_of(move)]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def try_pass(self) -> cython.bint:
        board: pointer[Board] = self.game.board
        if not board.of_side[board.side] & ~(board.of_kind[chess.PAWN] | board.of_kind[chess.KING]):
            return False
        self.game.pass_turn()
        return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _material_won(board: pointer[Board], move: i32) -> i32:
    if chess.flavour_of(move) == chess.EN_PASSANT:
        return _EXCHANGE_VALUE[chess.PAWN]
    won: i32 = _EXCHANGE_VALUE[board.kind_at[chess.target_of(move)]]
    return won + (_EXCHANGE_VALUE[chess.QUEEN] - 1) * (chess.flavour_of(move) == chess.QUEEN)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _loses_exchange(board: pointer[Board], move: i32) -> cython.bint:
    """Static exchange evaluation: both sides take on one square, cheapest piece first.

    Either may stop when it is satisfied: the mover with an even trade, the other with a profit.
    """
    target: i32 = chess.target_of(move)
    exposed: i32 = board.kind_at[chess.origin_of(move)]
    balance: i32 = _EXCHANGE_VALUE[board.kind_at[target]]
    if balance >= _EXCHANGE_VALUE[exposed]:
        return False
    occupied: u64 = chess.occupancy(board) ^ bit(chess.origin_of(move))
    side: i32 = board.side ^ 1
    while (balance < 0) == (side == board.side):
        takers: u64 = attackers(board, target, occupied) & occupied & board.of_side[side]
        if not takers:
            break
        balance += _EXCHANGE_VALUE[exposed] if side == board.side else -_EXCHANGE_VALUE[exposed]
        exposed = chess.PAWN
        while not takers & board.of_kind[exposed]:
            exposed += 1
        occupied ^= bit(lowest_bit(takers & board.of_kind[exposed]))
        side ^= 1
    return balance < 0
