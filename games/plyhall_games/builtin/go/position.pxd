from plyhall_games.core.bounds cimport MAX_PLY
from plyhall_games.builtin.go.board cimport POINTS, Board
from plyhall_games.core.intrinsics cimport Bits
from plyhall_games.core.position cimport Position

cdef enum:
    MAX_HISTORY = 2048  # Above the longest game, and the ko points of the position it began from.
    FILTER_WORDS = 128
    POINT_WORDS = 7  # A bit for each point.

# The move that marks a chain is one of these, plus the point of any of its stones.
cdef enum:
    MARK_DEAD = 512
    MARK_ALIVE = 1024

# What a position is rebuilt from, apart from its history.
cdef struct GoState:
    Bits dead[POINT_WORDS]  # Only if `is_marked`: until then, the first marks apply.
    short is_marked
    short marks_made[2]
    short resumes
    short to_place
    short last_pass  # The place in the history of the board on which a player last passed.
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
    cdef readonly bint is_japanese
    cdef Bits history[MAX_HISTORY]  # The key of every board so far, for superko.
    cdef Bits history_filter[FILTER_WORDS]  # A Bloom filter, which spares most scans of history.

    cdef void rebuild(self) noexcept nogil
    cdef void add_to_history(self, Bits key) noexcept nogil
    cdef bint violates_superko(self, Bits key) noexcept nogil
    cdef bint is_legal(self, int move) noexcept nogil
    cdef bint is_third_repetition(self) noexcept nogil
    cdef int phase_after(self, int move) noexcept nogil
    cdef double area_komi(self) noexcept nogil
    cdef int find_dead(self, Bits* dead) except -1 nogil
    cdef int mark(self, int point, bint is_dead) except -1 nogil
