cimport cython

from plyhall_ai.search.alphabeta.history cimport Histories
from plyhall_ai.search.alphabeta.node cimport Node
from plyhall_ai.search.alphabeta.evaluator cimport Evaluator
from plyhall_games.core.bounds cimport MAX_PLY


@cython.final
cdef class MoveOrdering:
    cdef Evaluator evaluator
    cdef Histories histories
    cdef int killers[MAX_PLY + 1][2]
    cdef int piece_to[MAX_PLY + 2]  # Of the current line. Ply 0 is at index 2.

    cdef void score_moves(
        self, int* moves, int* scores, int count, int tt_move, int depth, int ply
    ) noexcept nogil
    cdef void score_quiets(
        self, int* moves, int* scores, int count, int depth, int ply
    ) noexcept nogil
    cdef void record_move(self, int move, int ply) noexcept nogil
    cdef void record_null_move(self, int ply) noexcept nogil
    cdef bint follows_null_move(self, int ply) noexcept nogil
    cdef void clear_killers(self, int ply) noexcept nogil
    cdef int history_score(self, int move, int ply) noexcept nogil
    cdef void update_after_cutoff(self, Node* node, int move) noexcept nogil
    cdef void _update_histories(self, int move, int ply, int bonus) noexcept nogil
    cdef short* _continuation_history(self, int ply, int plies_back) noexcept nogil
    cdef short* _capture_entry(self, int move) noexcept nogil
