from plyhall_ai.alphabeta.ranking cimport HISTORY_SLOTS
from plyhall_ai.guides.guide cimport Guide
from plyhall_games.bounds cimport MAX_PLY


cdef class Ordering:
    cdef Guide guide
    cdef int killers[MAX_PLY][2]
    cdef int history[2][HISTORY_SLOTS]

    cdef void rank(
        self, int* moves, int* ranks, int count, int table_move, int depth, int ply
    ) noexcept nogil
    cdef void reward(self, int* tried, int count, int depth, int ply) noexcept nogil
