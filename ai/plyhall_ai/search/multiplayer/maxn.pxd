cimport cython

from plyhall_ai.core.control cimport SearchControl
from plyhall_ai.search.multiplayer.evaluator cimport MAX_SEATS, MultiplayerEvaluator
from plyhall_games.core.bounds cimport MAX_MOVES, MAX_PLY
from plyhall_games.core.intrinsics cimport Bits
from plyhall_games.core.position cimport Position


@cython.final
cdef class MaxN:
    cdef MultiplayerEvaluator evaluator
    cdef Position position
    cdef SearchControl control
    cdef int noise
    cdef Bits seed
    cdef long long heuristic_leaves  # A tree that adds none is solved.
    cdef int root_moves[MAX_MOVES]  # The best of the last depth first.
    cdef int root_count
    cdef int stack[2 * MAX_MOVES * MAX_PLY]  # Each ply's moves, then their ordering scores.
    cdef int scores[MAX_PLY][MAX_SEATS]  # Each seat's score at the end of the PV from each ply.
    cdef int pv_table[MAX_PLY][MAX_PLY + 1]  # That PV, ended by NO_MOVE.

    cdef int _search(self, int depth, int ply, int* moves) except -1 nogil
    cdef int _choose(self, int depth, int ply, int* moves, int count, int* spare) except -1 nogil
    cdef int _best_ordered_moves(self, int* moves, int depth) except -1 nogil
    cdef int _evaluate(self, int* scores) except -1 nogil
    cdef void _update_pv(self, int ply, int move) noexcept nogil
