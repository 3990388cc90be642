"""The one-sided bearoff table: for each home board, the chance of needing each number of rolls.

Each roll is played so as to need the fewest rolls on average. The table is computed when it is
first needed, which takes less time than reading it from a compressed file would.
"""

import math

import cython
from cython import int as i32
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.plyhall_games.builtin.backgammon.board import (
    CHECKERS,
    HOME,
    OFF,
    PLACES,
    Board,
    rearmost,
)
from cython.cimports.plyhall_games.builtin.backgammon.movegen import read_board

_BINOMIALS = cython.declare(cython.int[96])
_BINOMIALS[:] = [
    math.comb(checkers + points, points + 1) for points in range(6) for checkers in range(16)
]
_MAX_OFF_IN_TWO_ROLLS = cython.declare(i32, 8)


class BearoffTable:
    """Its entries never change, so threads can share it."""

    def __init__(self) -> None:
        self.entries = cython.cast(cython.pointer[Entry], calloc(POSITIONS, cython.sizeof(Entry)))
        if not self.entries:
            raise MemoryError
        side = cython.declare(cython.uchar[PLACES])
        side[:] = [CHECKERS] + [0] * (PLACES - 1)
        self.entries[0].rolls[0] = 1
        index: i32
        for index in range(1, POSITIONS):
            _next_position(side)
            self._fill(index, side)

    def __dealloc__(self) -> None:
        free(self.entries)

    def rolls_needed(self, side: bytes) -> list[float]:
        """The chance of needing 0 rolls, 1 roll and so on."""
        board = cython.declare(Board)
        read_board(side, side, cython.address(board))
        if rearmost(board.own) > HOME:
            raise ValueError("a checker is outside the home board")
        return list(self.entries[_index(board.own)].rolls)

    def winning_chance(self, board: cython.pointer[Board]) -> cython.float:
        """Of `own`, which has just moved, and so must need fewer rolls."""
        own: cython.p_float = self.entries[_index(board.own)].rolls
        other: cython.p_float = self.entries[_index(board.other)].rolls
        chance: cython.float = 0
        is_off: cython.float = 0
        rolls: i32
        for rolls in range(MAX_ROLLS):
            chance += other[rolls] * is_off
            is_off += own[rolls]
        return min(chance, 1)

    def _fill(self, index: i32, side: cython.p_uchar) -> cython.void:
        """Fills an entry from earlier ones. In a bearoff, every die can always be played."""
        entry: cython.pointer[Entry] = self.entries + index
        successors = cython.declare(Successors[HOME])
        high: i32
        low: i32
        count: i32
        for high in range(HOME):
            _find_successors(side, high + 1, successors[high].indexes)
            entry.best[high][0] = index
            for count in range(4):
                entry.best[high][count + 1] = self._best_after(
                    successors[high].indexes, high, count
                )
        entry.mean = 1
        for high in range(HOME):
            for low in range(high + 1):
                after: cython.pointer[Entry] = self.entries + entry.best[high][4]
                odds: cython.float = (1 if high == low else 2) / 36.0
                if high != low:
                    after = self.entries + self._best_after(successors[high].indexes, low, 1)
                    swapped: i32 = self._best_after(successors[low].indexes, high, 1)
                    if self.entries[swapped].mean < after.mean:
                        after = self.entries + swapped
                entry.mean += odds * after.mean
                for count in range(1, MAX_ROLLS):
                    entry.rolls[count] += odds * after.rolls[count - 1]

    def _best_after(self, successors: cython.p_int, die: i32, moves: i32) -> i32:
        """The best position that some more moves by one die reach from any of these."""
        best: i32 = self.entries[successors[0]].best[die][moves]
        while successors[1] >= 0:
            successors += 1
            reached: i32 = self.entries[successors[0]].best[die][moves]
            if self.entries[reached].mean < self.entries[best].mean:
                best = reached
        return best


def is_bearoff(board: cython.pointer[Board]) -> cython.bint:
    """Whether both sides are home, and neither can lose a gammon.

    Any two rolls take a checker off from a home board.
    """
    return (
        rearmost(board.own) <= HOME
        and rearmost(board.other) <= HOME
        and (board.own[OFF] > 0 or CHECKERS - board.other[OFF] > _MAX_OFF_IN_TWO_ROLLS)
        and (board.other[OFF] > 0 or CHECKERS - board.own[OFF] > _MAX_OFF_IN_TWO_ROLLS)
    )


def _index(side: cython.p_uchar) -> i32:
    """The rank in the combinatorial number system. Every move leads to a lower one."""
    index: i32 = 0
    behind: i32 = 0
    points: i32
    for points in range(HOME):
        behind += side[HOME - points]
        index += _BINOMIALS[16 * points + behind]
    return index


def _next_position(side: cython.p_uchar) -> cython.void:
    """Changes a side to the one with the next index."""
    point: i32 = HOME
    gathered: i32 = side[point]
    while not side[point - 1]:
        side[point] = 0
        point -= 1
    side[HOME] = 0
    side[point - 1] -= 1
    side[point] = gathered + 1


def _find_successors(side: cython.p_uchar, die: i32, successors: cython.p_int) -> cython.void:
    """Writes the index after each move by this die, and then -1."""
    last: i32 = rearmost(side)
    point: i32
    for point in range(min(die, last), last + 1):
        if side[point]:
            target: i32 = max(point - die, OFF)
            side[point] -= 1
            side[target] += 1
            successors[0] = _index(side)
            successors += 1
            side[point] += 1
            side[target] -= 1
    successors[0] = -1
