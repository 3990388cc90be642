cimport cython

from plyhall_ai.core.control cimport SearchControl
from plyhall_ai.search.multiplayer.evaluator cimport MAX_SEATS, MultiplayerEvaluator
from plyhall_games.core.bounds cimport MAX_MOVES, MAX_PLY
from plyhall_games.core.intrinsics cimport Bits
from plyhall_games.core.position cimport Position


@cython.final
cdef class MaxN:
    cdef MultiplayerEvaluator guide
    cdef Position position
    cdef SearchControl budget
    cdef int noise
    cdef Bits seed
    cdef long long guesses  # Estimates and skipped moves. A tree that adds none is solved.
    cdef int root_moves[MAX_MOVES]  # The best of the last depth first.
    cdef int root_count
    cdef int stack[2 * MAX_MOVES * MAX_PLY]  # Each ply's moves, then their ranks.
    cdef int scores[MAX_PLY][MAX_SEATS]  # Where the best line from each ply ends.
    cdef int lines[MAX_PLY][MAX_PLY + 1]  # That line, ended by NO_MOVE.

    cdef int _search(self, int depth, int ply, int* moves) except -1 nogil
    cdef int _choose(self, int depth, int ply, int* moves, int count, int* spare) except -1 nogil
    cdef int _most_promising(self, int* moves, int depth) except -1 nogil
    cdef int _estimate(self, int* scores) except -1 nogil
    cdef void _adopt(self, int ply, int move) noexcept nogil
