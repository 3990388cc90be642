from plyhall_games.core.bounds cimport MAX_PLY
from plyhall_games.builtin.go.board cimport POINTS, Board
from plyhall_games.core.intrinsics cimport Bits
from plyhall_games.core.position cimport Position

cdef enum:
    MAX_HISTORY = 2048  # Above the longest game, and the ko points of the position it began from.
    FILTER_WORDS = 128

# What a position is rebuilt from, apart from its history.
cdef struct GoState:
    short size
    short mover
    short phase
    short plies
    short last_move
    short history_length
    short prisoners[2]
    unsigned short colours[POINTS]


cdef class GoPosition(Position):
    cdef Board board
    cdef GoState state
    cdef GoState earlier[MAX_PLY]
    cdef int ply
    cdef readonly double komi
    cdef Bits history[MAX_HISTORY]  # The key of every board so far, for superko.
    cdef Bits history_filter[FILTER_WORDS]  # A Bloom filter, which spares most scans of history.

    cdef void rebuild(self) noexcept nogil
    cdef void add_to_history(self, Bits key) noexcept nogil
    cdef bint violates_superko(self, Bits key) noexcept nogil
    cdef bint is_legal(self, int move) noexcept nogil
    cdef int count(self, bint removes_dead, int* owners) noexcept nogil
