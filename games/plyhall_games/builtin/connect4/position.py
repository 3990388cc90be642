"""Connect four on bitboards. A move is a column from 0 to 6."""

import cython
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.plyhall_games.builtin.connect4 import grid
from cython.cimports.plyhall_games.core.bounds import DRAWN, LOST, ONGOING
from cython.cimports.plyhall_games.core.intrinsics import bit, count_bits, hash64
from cython.cimports.plyhall_games.core.position import Position

COLUMN_NAMES = tuple("1234567")


class Connect4Position(Position):
    def __init__(self, snapshot: bytes) -> None:
        """`snapshot` is the columns played so far, as in `b"4453"`."""
        digit: cython.uchar
        column: i32
        for digit in snapshot:
            column = digit - ord("1")
            if not 0 <= column < grid.COLUMNS or self.height(column) == grid.ROWS:
                raise ValueError("not a snapshot of connect four")
            self.make(column)
        self.plies_at_start = self.plies

    def snapshot(self) -> bytes:
        return bytes([ord("1") + self.columns_played[ply] for ply in range(self.plies)])

    def height(self, column: i32) -> int:
        return count_bits(self.occupied & grid.column_cells(column))

    def owner(self, column: i32, row: i32) -> int | None:
        cell: u64 = bit(grid.STRIDE * column + row)
        return None if not self.occupied & cell else 0 if self.stones[0] & cell else 1

    def in_winning_line(self, column: i32, row: i32) -> bool:
        cell: u64 = bit(grid.STRIDE * column + row)
        starts: u64
        step: i32
        for step in (1, grid.STRIDE - 1, grid.STRIDE, grid.STRIDE + 1):
            starts = grid.line_starts(self.stones[self.side_to_move() ^ 1], step)
            if (starts | starts << step | starts << 2 * step | starts << 3 * step) & cell:
                return True
        return False

    def generate(self, moves: cython.p_int) -> i32:
        if self.is_lost:
            return 0
        landing: u64 = grid.landing_cells(self.occupied)
        count: i32 = 0
        column: i32
        for column in range(grid.COLUMNS):
            moves[count] = column
            count += (landing & grid.column_cells(column)) != 0
        return count

    def make(self, move: i32) -> i32:
        stone: u64 = grid.landing_cells(self.occupied) & grid.column_cells(move)
        self.stones[self.plies & 1] |= stone
        self.occupied |= stone
        self.is_lost = grid.has_line(self.stones[self.plies & 1])
        self.columns_played[self.plies] = move
        self.plies += 1
        return 0

    def unmake(self) -> i32:
        self.plies -= 1
        self.is_lost = False
        column: u64 = grid.column_cells(self.columns_played[self.plies])
        stone: u64 = self.occupied & column & ~(self.occupied >> 1)
        self.stones[self.plies & 1] ^= stone
        self.occupied ^= stone
        return 0

    def plies_made(self) -> int:
        return self.plies - self.plies_at_start

    def key(self) -> u64:
        # Within a column, this sum tells both the height and whose each stone is.
        return hash64(self.stones[0] + self.occupied)

    def key_after(self, move: i32) -> u64:
        stone: u64 = grid.landing_cells(self.occupied) & grid.column_cells(move)
        return hash64(self.stones[0] + self.occupied + stone * (2 - (self.plies & 1)))

    def side_to_move(self) -> i32:
        return self.plies & 1

    def outcome(self) -> i32:
        if self.is_lost:
            return LOST
        return DRAWN if self.plies == grid.CELLS else ONGOING

    def move_text(self, move: i32) -> str:
        return COLUMN_NAMES[move]
