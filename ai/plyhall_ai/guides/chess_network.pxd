cimport cython

from plyhall_ai.guides.chess_network_shape cimport WIDTH
from plyhall_games.chess.board cimport Board
from plyhall_games.intrinsics cimport Bits

# One side's hidden layer, and the pieces that have been added into it.
cdef struct Accumulator:
    short sums[WIDTH]
    Bits of_kind[7]
    Bits white
    unsigned char kind_at[64]


@cython.final
cdef class Network:
    cdef char room[4 * (2 * WIDTH + 128) + 64]
    cdef Accumulator* accumulators  # By side, and by whether its view is mirrored.
    cdef bint portable

    cdef int evaluate(self, Board* board) noexcept nogil
    cdef int _output(self, short* sums, short* weights) noexcept nogil
    cdef short* _sums(self, Board* board, int side) noexcept nogil
