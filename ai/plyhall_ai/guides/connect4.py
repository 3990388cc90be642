"""Connect four: threats decide, above all those on the rows that their owner will be given."""

from __future__ import annotations

import cython
from cython import int as i32
from cython import ulonglong as u64

if not cython.compiled:
    from plyhall_ai.guides.guide import Guide
    from plyhall_games.connect4 import grid
    from plyhall_games.connect4.position import Connect4Position
    from plyhall_games.intrinsics import count_bits, lowest_bit
else:
    from cython.cimports.plyhall_ai.guides.guide import Guide
    from cython.cimports.plyhall_games.connect4 import grid
    from cython.cimports.plyhall_games.connect4.position import Connect4Position
    from cython.cimports.plyhall_games.intrinsics import count_bits, lowest_bit


@cython.final
@cython.cclass
class Connect4Guide(Guide):
    game: Connect4Position

    def __init__(self, position: Connect4Position) -> None:
        super().__init__(position)
        self.game = position
        self.trusts_killers = False  # The same column is another cell one move later.

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-32000, check=False)
    def evaluate(self) -> i32:
        mover: i32 = self.game.plies & 1
        return self._prospects(mover) - self._prospects(mover ^ 1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_threatened(self) -> cython.bint:
        mover: i32 = self.game.plies & 1
        return self._immediate_wins(mover ^ 1) != 0 and not self._immediate_wins(mover)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def generate_noisy(self, moves: cython.p_int) -> i32:
        wins: u64 = self._immediate_wins(self.game.plies & 1)
        if not wins:
            return 0
        moves[0] = lowest_bit(wins) // grid.STRIDE
        return 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def promise(self, move: i32) -> i32:
        """Central moves that make threats. These outweigh history, which columns blur."""
        stone: u64 = grid.landing_cells(self.game.occupied) & grid.column_cells(move)
        stones: u64 = self.game.stones[self.game.plies & 1] | stone
        threats: i32 = count_bits(grid.winning_cells(stones, self.game.occupied))
        return 20000 * threats + 4000 * min(move, grid.COLUMNS - 1 - move)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _immediate_wins(self, seat: i32) -> u64:
        threats: u64 = grid.winning_cells(self.game.stones[seat], self.game.occupied)
        return threats & grid.landing_cells(self.game.occupied)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _prospects(self, seat: i32) -> i32:
        stones: u64 = self.game.stones[seat]
        threats: u64 = grid.winning_cells(stones, self.game.occupied)
        # As the board fills, the first seat gets the odd rows and the second the even ones.
        own_rows: u64 = grid.bottom_row() * 0b010101 << seat
        return (
            40 * count_bits(threats)
            + 70 * count_bits(threats & own_rows)
            + 120 * count_bits(threats & threats << 1)
            + 24 * count_bits(stones & grid.column_cells(3))
            + 12 * count_bits(stones & (grid.column_cells(2) | grid.column_cells(4)))
            + 5 * count_bits(stones & (grid.column_cells(1) | grid.column_cells(5)))
            + 6 * count_bits(stones & grid.bottom_row() * 0b001100)
        )
