from plyhall_ai.games.backgammon.network cimport RESULTS
from plyhall_games.builtin.backgammon.board cimport Board

cdef enum:
    LEVELS = 6  # The cube as it is, and after each of five more doubles. The last is dead.
    CUBE_STATES = 11  # The cube as it is, and then each further level in either side's hands.
    SINGLE_LOSS = 2
    SINGLE_WIN = 3

# A point of the graph of a side's value against its chance to win.
cdef struct Point:
    float chance
    float value

# One side's prospects at one level of the cube.
cdef struct Outlook:
    float mean_win
    float mean_loss
    float cash_point  # The chance at which the other side could only just take a double.


cdef class Stakes:
    cdef float payoffs[2][LEVELS][RESULTS]
    cdef bint gains_by_doubling[2][LEVELS]
    cdef bint has_access[2]

    cdef bint may_double(self, int side, int state) noexcept nogil
    cdef void estimate(self, float* chances, float efficiency, int side, float* values) noexcept nogil
    cdef void decide(self, int side, float* values) noexcept nogil
    cdef void _look_ahead(self, float* chances, int side, Outlook* own, Outlook* other) noexcept nogil
    cdef float _cash_point(self, int side, int level, Outlook* own, Outlook* other) noexcept nogil


cdef inline int level_of(int state) noexcept nogil:
    return (state + 1) // 2


cdef inline int after_double(int state, int doubler) noexcept nogil:
    return 2 * level_of(state) + 2 - doubler


cdef float cube_efficiency(Board* board) noexcept nogil
cdef float _between(Point left, Point right, float chance) noexcept nogil
