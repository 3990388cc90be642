from plyhall_games.builtin.chess.board cimport Board
from plyhall_games.core.intrinsics cimport Bits

# Where each group of the conventional evaluation's weights begins.
cdef enum:
    PLACEMENT = 0  # By kind and square, mirrored so that the king is on the right.
    MOBILITY = PLACEMENT + 7 * 64  # By kind and number of squares.
    PASSED = MOBILITY + 7 * 28  # By rank, and whether blocked.
    ESCORT = PASSED + 16  # By rank, for each step to the own king and to the other.
    PRESSURE = ESCORT + 16  # On a king, by amount, and whether a queen takes part.
    HARASSED = PRESSURE + 64  # By kind: attacked by a lesser piece.
    CONNECTED = HARASSED + 7
    DOUBLED = CONNECTED + 1
    ISOLATED = DOUBLED + 1
    SHIELD = ISOLATED + 1
    BISHOP_PAIR = SHIELD + 1
    ROOK_FILE = BISHOP_PAIR + 1  # Half open, then open.
    TEMPO = ROOK_FILE + 2
    TERMS = TEMPO + 1
    MAX_TERMS = 256

# What one position has: each term is a weight, so many times. The mover's count upwards.
cdef struct Terms:
    int count
    int sign
    int phase  # From 24 with all the pieces down to 0.
    short weights[MAX_TERMS]
    short amounts[MAX_TERMS]

cdef void find_terms(Board* board, Terms* terms) noexcept nogil
