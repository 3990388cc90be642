"""The connect four evaluator: threats, above all on rows of their owner's parity."""

import cython
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.plyhall_ai.search.alphabeta.evaluator import Evaluator
from cython.cimports.plyhall_games.builtin.connect4 import grid
from cython.cimports.plyhall_games.builtin.connect4.position import Connect4Position
from cython.cimports.plyhall_games.core.intrinsics import count_bits, lowest_bit


class Connect4Evaluator(Evaluator):
    def __init__(self, position: Connect4Position) -> None:
        super().__init__(position)
        self.game = position
        self.uses_killers_and_history = False  # The same column is another cell one move later.
        self.min_tt_depth = 3

    def evaluate(self) -> i32:
        self._find_threats()
        side: i32 = self.game.plies & 1
        return self._seat_score(side) - self._seat_score(side ^ 1)

    def in_check(self) -> cython.bint:
        self._find_threats()
        side: i32 = self.game.plies & 1
        landing: u64 = grid.landing_cells(self.game.occupied)
        return (self.threats[side ^ 1] & landing != 0) & (self.threats[side] & landing == 0)

    def generate_noisy(self, moves: cython.p_int) -> i32:
        self._find_threats()
        wins: u64 = self.threats[self.game.plies & 1] & grid.landing_cells(self.game.occupied)
        if not wins:
            return 0
        moves[0] = lowest_bit(wins) // grid.STRIDE
        return 1

    def score_moves(
        self, moves: cython.p_int, scores: cython.p_int, count: i32, depth: i32
    ) -> cython.void:
        """A win, a block, then central moves that make threats and do not hand over a win."""
        self._find_threats()
        side: i32 = self.game.plies & 1
        occupied: u64 = self.game.occupied
        index: i32
        for index in range(count):
            column: i32 = moves[index]
            stone: u64 = grid.landing_cells(occupied) & grid.column_cells(column)
            scores[index] = (
                200000 * (stone & self.threats[side] != 0)
                + 100000 * (stone & self.threats[side ^ 1] != 0)
                - 60000 * (stone << 1 & self.threats[side ^ 1] != 0)
                + 4000 * min(column, grid.COLUMNS - 1 - column)
            )
            if depth > 2:
                made: u64 = grid.winning_cells(self.game.stones[side] | stone, occupied)
                scores[index] += 8000 * count_bits(made)

    def _find_threats(self) -> cython.void:
        """Caches both seats' winning cells, which most of the other methods need."""
        identity: u64 = self.game.stones[0] + self.game.occupied
        if identity != self.threats_are_for:
            self.threats_are_for = identity
            self.threats[0] = grid.winning_cells(self.game.stones[0], self.game.occupied)
            self.threats[1] = grid.winning_cells(self.game.stones[1], self.game.occupied)

    def _seat_score(self, seat: i32) -> i32:
        stones: u64 = self.game.stones[seat]
        threats: u64 = self.threats[seat]
        # As the board fills, the first seat gets the odd rows and the second the even ones.
        own_rows: u64 = grid.bottom_row() * 0b010101 << seat
        return (
            40 * count_bits(threats)
            + 70 * count_bits(threats & own_rows)
            + 120 * count_bits(threats & threats << 1)
            + 36 * count_bits(stones & grid.column_cells(3))
            + 14 * count_bits(stones & (grid.column_cells(2) | grid.column_cells(4)))
            + 5 * count_bits(stones & (grid.column_cells(1) | grid.column_cells(5)))
            + 6 * count_bits(stones & grid.bottom_row() * 0b001100)
        )
