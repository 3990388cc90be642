cimport cython

from plyhall_ai.core.control cimport SearchControl
from plyhall_ai.search.alphabeta.quiescence cimport Horizon
from plyhall_ai.search.alphabeta.ordering.move_scoring cimport Ordering
from plyhall_ai.search.alphabeta.transposition.table cimport TranspositionTable
from plyhall_games.core.bounds cimport MAX_MOVES, MAX_PLY
from plyhall_games.core.intrinsics cimport Bits
from plyhall_games.core.position cimport Position


@cython.final
cdef class Trial:
    cdef Position position
    cdef Horizon horizon
    cdef Ordering order
    cdef TranspositionTable table
    cdef SearchControl budget
    cdef bint cuts
    cdef bint ordered
    cdef bint remembers
    cdef Bits draws  # Random ranks drawn so far.
    cdef int best_move
    cdef int stack[2 * MAX_MOVES * MAX_PLY]  # Each ply's moves, then their ranks.

    cdef int _search(self, int depth, int ply, int alpha, int beta, int* moves) except -32000 nogil
    cdef int _try(
        self, int move, int depth, int ply, int alpha, int beta, int* moves
    ) except -32000 nogil
    cdef void _rank(self, int* moves, int count, int first, int depth, int ply) noexcept nogil
    cdef void _learn_from_cutoff(self, int move, int depth, int ply) noexcept nogil
