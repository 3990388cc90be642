cimport cython

from plyhall_ai.search.alphabeta.ordering.history cimport Histories
from plyhall_ai.search.alphabeta.node cimport Node
from plyhall_ai.search.alphabeta.evaluator cimport Evaluator
from plyhall_games.core.bounds cimport MAX_PLY


@cython.final
cdef class Ordering:
    cdef Evaluator guide
    cdef Histories experience
    cdef int killers[MAX_PLY + 1][2]
    cdef int signatures[MAX_PLY + 2]  # Of the line's moves. That of ply 0 is at index 2.

    cdef void rank(
        self, int* moves, int* ranks, int count, int table_move, int depth, int ply
    ) noexcept nogil
    cdef void rank_by_history(
        self, int* moves, int* ranks, int count, int depth, int ply
    ) noexcept nogil
    cdef int standing(self, int move, int ply) noexcept nogil
    cdef void reward(self, Node* node, int move) noexcept nogil
    cdef void _tally(self, int move, int ply, int bonus) noexcept nogil
    cdef short* _following(self, int ply, int plies_back) noexcept nogil
    cdef short* _capture_tally(self, int move) noexcept nogil
