"""The features of the checkers evaluation, shared by training and play.

Nine overlapping windows of four rows by four columns see the men, and each pattern in each window
has a weight of its own. A few measures of the whole board have a weight for each phase.
"""

import cython
from cython import int as i32
from cython import p_int, pointer
from cython import ulonglong as u64
from cython.cimports.plyhall_games.builtin.checkers import board as checkers
from cython.cimports.plyhall_games.builtin.checkers.board import BLACK, WHITE, Board
from cython.cimports.plyhall_games.builtin.checkers.position import CheckersPosition
from cython.cimports.plyhall_games.core.intrinsics import count_bits

MEASURE_NAMES = (
    "men",
    "kings",
    "has a king",
    "rows advanced",
    "kings in the centre",
    "kings on the edge",
    "kings in a double corner",
    "safe steps of men",
    "safe steps of kings",
    "threatens a capture",
    "has the move",
    "steps from the enemy, when ahead",
)
WINDOW_COUNT, PATTERN_COUNT, PHASE_COUNT, SCALE = WINDOWS, PATTERNS, PHASES, WEIGHT_SCALE
WEIGHT_COUNT = WINDOWS * PATTERNS + MEASURES * PHASES


def _squares(*numbers: int) -> int:
    return sum([1 << int(checkers.bit_of(number)) for number in numbers])


_CENTRE = cython.declare(u64, _squares(10, 11, 14, 15, 18, 19, 22, 23))
_EDGE = cython.declare(u64, _squares(2, 3, 4, 12, 13, 20, 21, 29, 30, 31))
_DOUBLE_CORNERS = cython.declare(u64, _squares(1, 5, 28, 32))
# The squares whose row, counted from Black's side, has this binary digit set.
_ROW_DIGITS = cython.declare(
    cython.ulonglong[3],
    [_squares(*[n for n in range(1, 33) if (n - 1) // 4 >> digit & 1]) for digit in range(3)],
)
_TERNARY = cython.declare(cython.int[256], [int(f"{byte:b}", 3) for byte in range(256)])
# A window's squares fold into a byte. These are their places in it, row by row.
WINDOW_DIGITS = (0, 1, 4, 5, 2, 3, 6, 7)


def find_terms(board: pointer[Board], terms: pointer[Terms]) -> cython.void:
    black: u64 = board.of_side[BLACK] & ~board.kings
    white: u64 = board.of_side[WHITE] & ~board.kings
    index: i32
    for index in range(WINDOWS):
        corner: i32 = 9 * (index // 3) + index % 3
        pattern: i32 = _digits(black >> corner) + 2 * _digits(white >> corner)
        terms.weights[index] = PATTERNS * index + pattern
        terms.amounts[index] = 1
    whites = cython.declare(cython.int[MEASURES])
    _measure(board, BLACK, terms.amounts + WINDOWS)
    _measure(board, WHITE, whites)
    phase: i32 = max(0, count_bits(board.of_side[BLACK] | board.of_side[WHITE]) - 4) // 3
    for index in range(MEASURES):
        terms.weights[WINDOWS + index] = WINDOWS * PATTERNS + MEASURES * phase + index
        terms.amounts[WINDOWS + index] -= whites[index]


def _measure(board: pointer[Board], side: i32, amounts: p_int) -> cython.void:
    """Writes one side's measures, in the order of `MEASURE_NAMES`."""
    kings: u64 = board.of_side[side] & board.kings
    men: u64 = board.of_side[side] ^ kings
    rows: i32 = (
        count_bits(men & _ROW_DIGITS[0])
        + 2 * count_bits(men & _ROW_DIGITS[1])
        + 4 * count_bits(men & _ROW_DIGITS[2])
    )
    amounts[0] = count_bits(men)
    amounts[1] = count_bits(kings)
    amounts[2] = kings != 0
    amounts[3] = 7 * count_bits(men) - rows if side else rows
    amounts[4] = count_bits(kings & _CENTRE)
    amounts[5] = count_bits(kings & _EDGE)
    amounts[6] = count_bits(kings & _DOUBLE_CORNERS)
    amounts[7] = amounts[8] = 0
    direction: i32
    for direction in range(4):
        safe: u64 = _safe_steppers(board, side, direction)
        amounts[7] += count_bits(safe & men)
        amounts[8] += count_bits(safe & kings)
    amounts[9] = checkers.jumpers(board, side) != 0
    amounts[10] = board.side == side
    enemies: u64 = board.of_side[side ^ 1]
    is_ahead: cython.bint = count_bits(board.of_side[side]) > count_bits(enemies)
    amounts[11] = _steps_to_nearest(kings, enemies) if is_ahead and enemies else 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _steps_to_nearest(kings: u64, enemies: u64) -> i32:
    """The kings' summed distances to the nearest enemy, so that the leader closes in."""
    steps: i32 = 0
    while kings & ~enemies:
        steps += count_bits(kings & ~enemies)
        enemies |= (
            enemies << 4 | enemies << 5 | enemies >> 4 | enemies >> 5
        ) & checkers.all_squares()
    return steps


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _safe_steppers(board: pointer[Board], side: i32, direction: i32) -> u64:
    """The pieces that can step this way without facing a piece that could jump them."""
    back: i32 = direction ^ 2
    facing: u64 = checkers.shifted(checkers.able_to_go(board, side ^ 1, back), back)
    return checkers.steppers(board, side, direction) & ~checkers.shifted(facing, back)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _digits(men: u64) -> i32:
    window: u64 = men & 0x6633  # Two squares in each of four rows.
    return _TERNARY[(window | window >> 7) & 255]


def terms_of(position: CheckersPosition) -> tuple[list[int], list[int]]:
    """For training: the index of each term's weight, and its amount."""
    terms = cython.declare(Terms)
    find_terms(position.board, cython.address(terms))
    return terms.weights, terms.amounts
