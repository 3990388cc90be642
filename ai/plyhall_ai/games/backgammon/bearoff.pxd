from plyhall_games.builtin.backgammon.board cimport HOME, Board

cdef enum:
    POSITIONS = 54264  # The ways to put up to fifteen checkers on six points.
    MAX_ROLLS = 32

# The positions after one move by one die. The list ends with -1.
cdef struct Successors:
    int indexes[HOME + 1]

cdef struct Entry:
    float rolls[MAX_ROLLS]  # The chance of needing exactly this many.
    float mean
    unsigned short best[HOME][5]  # Where 0 to 4 moves by one die lead, at best.


cdef class BearoffTable:
    cdef Entry* entries

    cdef float winning_chance(self, Board* board) noexcept nogil
    cdef void _fill(self, int index, unsigned char* side) noexcept nogil
    cdef int _best_after(self, int* successors, int die, int moves) noexcept nogil


cdef bint is_bearoff(Board* board) noexcept nogil
cdef int _index(unsigned char* side) noexcept nogil
cdef void _next_position(unsigned char* side) noexcept nogil
cdef void _find_successors(unsigned char* side, int die, int* successors) noexcept nogil
