"""Retrograde analysis: computes the tablebase backward from the positions with no move.

A position is won in n plies if a move leads to one lost in n - 1, and lost in n if every move
leads to one that is won in less. What is left when a round settles nothing is drawn. An entry is
0 for a draw, and otherwise one more than the plies to the end; even plies are a loss.
"""

from itertools import combinations

import cython
from cython import int as i32
from cython import p_uchar, pointer
from cython import ulonglong as u64
from cython.cimports.plyhall_ai.games.checkers import indexing
from cython.cimports.plyhall_ai.games.checkers.indexing import POSITIONS, UP_TO_THREE
from cython.cimports.plyhall_games.builtin.checkers import board as checkers
from cython.cimports.plyhall_games.builtin.checkers.board import BLACK, WHITE, Board
from cython.cimports.plyhall_games.builtin.checkers.movegen import generate_moves
from cython.cimports.plyhall_games.core.bounds import MAX_MOVES
from cython.cimports.plyhall_games.core.intrinsics import bit, count_bits


@cython.final
@cython.cclass
class RetrogradeAnalysis:
    """A tablebase being computed. Black always moves, since the index flips the board for White."""

    men = cython.declare(cython.ulonglong[UP_TO_THREE])
    kings = cython.declare(cython.ulonglong[UP_TO_THREE])
    table = cython.declare(bytearray, visibility="readonly")
    entries: p_uchar
    max_pieces: i32

    def __init__(self, max_pieces: int = 4) -> None:
        self.max_pieces = max_pieces
        self.table = bytearray(POSITIONS)
        self.entries = self.table
        piece: i32
        for army in [each for size in (1, 2, 3) for each in combinations(range(64), size)]:
            number: i32 = indexing.number_of_army(sum([bit(piece) for piece in army]))
            for piece in army:
                square: u64 = bit(checkers.bit_of(piece % 32 + 1))
                if piece < 32:
                    self.men[number] |= square
                else:
                    self.kings[number] |= square

    def settle(self, plies: i32) -> int:
        """Finds and counts the positions that end in `plies`. All shorter ones must be known."""
        board = cython.declare(Board)
        settled: i32 = 0
        own: i32
        index: i32
        for own in range(UP_TO_THREE):
            first: i32 = indexing.first_index(own)
            for index in range(first, indexing.first_index(own + 1)):
                is_open: cython.bint = not self.entries[index]
                is_open = is_open and self._arrange(cython.address(board), own, index - first)
                if is_open and self._ends_in(cython.address(board), plies):
                    self.entries[index] = plies + 1
                    settled += 1
        return settled

    def smooth(self) -> None:
        """Fills each entry that is never probed with the one before, so that it compresses better.

        Positions with a capture are among them, because a search plays captures out first.
        """
        board = cython.declare(Board)
        own: i32
        index: i32
        for own in range(UP_TO_THREE):
            first: i32 = indexing.first_index(own)
            for index in range(max(first, 1), indexing.first_index(own + 1)):
                exists: cython.bint = self._arrange(cython.address(board), own, index - first)
                if not exists or checkers.jumpers(cython.address(board), BLACK):
                    self.entries[index] = self.entries[index - 1]

    @cython.cfunc
    @cython.exceptval(check=False)
    def _arrange(self, board: pointer[Board], own: i32, other: i32) -> cython.bint:
        """Whether these two armies make a position."""
        board.of_side[BLACK] = self.men[own] | self.kings[own]
        board.of_side[WHITE] = self.men[other] | self.kings[other]
        board.kings = self.kings[own] | self.kings[other]
        board.side, board.quiet_plies = BLACK, 0
        return count_bits(board.of_side[BLACK] | board.of_side[WHITE]) <= self.max_pieces and not (
            board.of_side[BLACK] & board.of_side[WHITE]
            | self.men[own] & (self.kings[own] | checkers.crowning_row(BLACK))
            | self.men[other] & (self.kings[other] | checkers.crowning_row(WHITE))
        )

    @cython.cfunc
    @cython.exceptval(check=False)
    def _ends_in(self, board: pointer[Board], plies: i32) -> cython.bint:
        moves = cython.declare(cython.int[MAX_MOVES])
        seeks_win: cython.bint = plies & 1
        index: i32
        for index in range(generate_moves(board, moves)):
            after: Board = board[0]
            checkers.apply_move(cython.address(after), moves[index])
            entry: i32 = 1
            if after.of_side[WHITE]:
                entry = self.entries[indexing.index_of(cython.address(after))]
            if seeks_win and entry == plies:
                return True
            if not seeks_win and (entry == 0 or entry & 1):
                return False
        return not seeks_win
