from plyhall_games.core.bounds cimport MAX_PLY
from plyhall_games.builtin.chinese_checkers.board cimport MAX_PLAYERS, Board
from plyhall_games.core.position cimport Position


cdef class ChineseCheckersPosition(Position):
    cdef Board boards[MAX_PLY + 1]
    cdef Board* board  # The current one.
    cdef int goals[MAX_PLAYERS]  # Each seat's, as a corner.

    cdef bint is_over(self) noexcept nogil
    cdef int standing(self, int seat) noexcept nogil
    cdef int net_wins(self, int seat) noexcept nogil
    cdef bint has_filled_goal(self, int seat) noexcept nogil
    cdef void _toggle_marble(self, int seat, int hole) noexcept nogil
    cdef void _give_place(self, int seat, int place, int step) noexcept nogil
    cdef void _pass_the_turn(self) noexcept nogil
