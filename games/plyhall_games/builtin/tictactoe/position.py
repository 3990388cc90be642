"""Tic-tac-toe on two 9-bit boards. A move is a cell: a1 is 0, b1 is 1, c3 is 8."""

import cython
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.plyhall_games.core.bounds import LOST, ONGOING
from cython.cimports.plyhall_games.core.intrinsics import count_bits, hash64
from cython.cimports.plyhall_games.core.position import Position

CELL_NAMES = tuple(column + row for row in "123" for column in "abc")
LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)

_HAS_LINE = cython.declare(cython.bint[512])
for _marks in range(512):
    _HAS_LINE[_marks] = any(_marks & line == line for line in LINES)


class TicTacToePosition(Position):
    def __init__(self, snapshot: bytes) -> None:
        cells: i32 = int.from_bytes(snapshot, "little")
        self.marks[0] = cells & 0o777
        self.marks[1] = (cells >> 9) & 0o777
        self.side = count_bits(cells) & 1

    def snapshot(self) -> bytes:
        cells: object = self.marks[0] | self.marks[1] << 9
        return int.to_bytes(cells, 3, "little")  # type: ignore[arg-type]

    def marks_of(self, seat: int) -> int:
        return self.marks[seat & 1]

    def generate(self, moves: cython.p_int) -> i32:
        if self.outcome() != ONGOING:
            return 0
        count: i32 = 0
        cell: i32
        for cell in range(9):
            if not (self.marks[0] | self.marks[1]) >> cell & 1:
                moves[count] = cell
                count += 1
        return count

    def make(self, move: i32) -> i32:
        self.marks[self.side] |= 1 << move
        self.side ^= 1
        self.played[self.made] = move
        self.made += 1
        return 0

    def unmake(self) -> i32:
        self.made -= 1
        self.side ^= 1
        self.marks[self.side] ^= 1 << self.played[self.made]
        return 0

    def plies_made(self) -> int:
        return self.made

    def key(self) -> u64:
        return hash64(self.marks[0] | self.marks[1] << 9)

    def side_to_move(self) -> i32:
        return self.side

    def outcome(self) -> i32:
        return LOST if _HAS_LINE[self.marks[self.side ^ 1]] else ONGOING

    def move_text(self, move: i32) -> str:
        return CELL_NAMES[move]
