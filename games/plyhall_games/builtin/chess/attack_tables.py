"""Fills the attack tables once, at import.

Sliding attacks use kindergarten bitboards: a line has six inner squares at most, one
multiplication gathers their occupancy into an index, and no magic number has to be found.
Lines that differ only in where they lie share a row of answers, so that all fit the fastest cache.
"""

from __future__ import annotations

import cython
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.plyhall_games.core.intrinsics import bit, lowest_bit

_LINE_STEPS = {RANK: (1, 0), FILE: (0, 1), DIAGONAL: (1, 1), ANTIDIAGONAL: (1, -1)}
_KING_STEPS = [(east, north) for east in (-1, 0, 1) for north in (-1, 0, 1) if east or north]
_KNIGHT_STEPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
_B_FILE = 0x0202020202020202
_C2_TO_H7 = 0x0080402010080400


@cython.cfunc
def _slide(square: i32, east: i32, north: i32, occupied: u64) -> u64:
    """The squares in one direction, up to and including the first occupied one."""
    reached: u64 = 0
    file: i32 = square % 8 + east
    rank: i32 = square // 8 + north
    while 0 <= file < 8 and 0 <= rank < 8 and not reached & occupied:
        reached |= bit(8 * rank + file)
        file += east
        rank += north
    return reached


@cython.cfunc
def _leaps(square: i32, steps: list[tuple[int, int]]) -> u64:
    reached: u64 = 0
    everything: u64 = ~reached
    for east, north in steps:
        reached |= _slide(square, east, north, everything)
    return reached


@cython.cfunc
def _before_the_edge(square: i32, east: i32, north: i32) -> u64:
    inner: u64 = 0
    remaining: u64 = _slide(square, east, north, 0)
    while remaining:
        if _slide(lowest_bit(remaining), east, north, 0):
            inner |= bit(lowest_bit(remaining))
        remaining &= remaining - 1
    return inner


def _fill_line(square: i32, line: i32, east: i32, north: i32) -> None:
    blockers: u64 = _before_the_edge(square, east, north) | _before_the_edge(square, -east, -north)
    gather: u64 = _C2_TO_H7 >> square % 8 if line == FILE else _B_FILE
    LINES[square][line].blockers = blockers
    LINES[square][line].gather = gather
    LINES[square][line].squares = _slide(square, east, north, 0) | _slide(square, -east, -north, 0)
    LINES[square][line].slides = SLIDES[8 + square // 8 if line == FILE else square % 8]
    occupied: u64 = 0
    while True:
        onward: u64 = _slide(square, east, north, occupied)
        back: u64 = _slide(square, -east, -north, occupied)
        LINES[square][line].slides[occupied * gather >> 58] |= onward | back
        occupied = (occupied - blockers) & blockers  # The next subset of `blockers`.
        if not occupied:
            return


def _fill_rays(square: i32, east: i32, north: i32) -> None:
    ray: u64 = _slide(square, east, north, 0)
    other: i32
    for other in range(64):
        if ray & bit(other):
            RAY[square][other] = ray
            BETWEEN[square][other] = _slide(square, east, north, bit(other)) ^ bit(other)


def _fill_tables() -> None:
    square: i32
    for square in range(64):
        KNIGHT_ATTACKS[square] = _leaps(square, _KNIGHT_STEPS)
        KING_ATTACKS[square] = _leaps(square, _KING_STEPS)
        PAWN_ATTACKS[0][square] = _leaps(square, [(-1, 1), (1, 1)])
        PAWN_ATTACKS[1][square] = _leaps(square, [(-1, -1), (1, -1)])
        for line, (east, north) in _LINE_STEPS.items():
            _fill_line(square, line, east, north)
        for east, north in _KING_STEPS:
            _fill_rays(square, east, north)


_fill_tables()
