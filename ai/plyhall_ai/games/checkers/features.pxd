# The evaluation is a sum of terms, each a weight times an amount, and is for Black.
from plyhall_games.builtin.checkers.board cimport Board

cdef enum:
    WINDOWS = 9
    PATTERNS = 6561  # Each of a window's eight squares has a black man, a white one or neither.
    MEASURES = 12
    PHASES = 7
    TERMS = 21  # One for each window, and one for each measure.
    WEIGHT_SCALE = 16

cdef struct Terms:
    int weights[TERMS]  # Indices.
    int amounts[TERMS]


cdef void find_terms(Board* board, Terms* terms) noexcept nogil
cdef void _measure(Board* board, int side, int* amounts) noexcept nogil
