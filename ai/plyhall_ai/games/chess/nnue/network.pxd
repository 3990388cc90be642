cimport cython

from plyhall_ai.games.chess.nnue.kernels cimport Changes
from plyhall_ai.games.chess.nnue.architecture cimport WIDTH
from plyhall_games.builtin.chess.board cimport Board
from plyhall_games.core.intrinsics cimport Bits

# Both sides' hidden layers, and the pieces that have been added into them.
cdef struct Accumulator:
    short sums[2][WIDTH]
    Bits of_kind[7]
    Bits black
    unsigned char kind_at[64]


@cython.final
cdef class Network:
    cdef char room[4 * (4 * WIDTH + 128) + 64]
    cdef Accumulator* accumulators  # By which of the two views are mirrored.
    cdef bint portable

    cdef int evaluate(self, Board* board) noexcept nogil
    cdef int _update(self, short* sums, Changes* changes, int view, short* outputs) noexcept nogil
