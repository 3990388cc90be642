cimport cython

from plyhall_ai.core.control cimport SearchControl
from plyhall_ai.search.alphabeta.quiescence cimport Quiescence
from plyhall_ai.search.alphabeta.move_ordering cimport MoveOrdering
from plyhall_ai.search.alphabeta.transposition_table cimport TranspositionTable
from plyhall_ai.search.alphabeta.static_eval cimport StaticEval
from plyhall_games.core.bounds cimport MAX_MOVES, MAX_PLY
from plyhall_games.core.intrinsics cimport Bits
from plyhall_games.core.position cimport Position


@cython.final
cdef class AblationSearch:
    cdef Position position
    cdef Quiescence quiescence
    cdef StaticEval static_eval
    cdef MoveOrdering ordering
    cdef TranspositionTable table
    cdef SearchControl control
    cdef bint cuts
    cdef bint ordered
    cdef bint uses_table
    cdef Bits draws  # Random ordering scores drawn so far.
    cdef int best_move
    cdef int stack[2 * MAX_MOVES * MAX_PLY]  # Each ply's moves, then their ordering scores.

    cdef int _search(self, int depth, int ply, int alpha, int beta, int* moves) except -32000 nogil
    cdef int _search_move(
        self, int move, int depth, int ply, int alpha, int beta, int* moves
    ) except -32000 nogil
    cdef void _score_moves(self, int* moves, int count, int first, int depth, int ply) noexcept nogil
    cdef void _learn_from_cutoff(self, int move, int depth, int ply) noexcept nogil
