cimport cython

from plyhall_ai.core.control cimport SearchControl
from plyhall_ai.search.alphabeta.static_eval cimport StaticEval
from plyhall_ai.search.alphabeta.move_ordering cimport MoveOrdering
from plyhall_ai.search.alphabeta.evaluator cimport Evaluator
from plyhall_games.core.position cimport Position


@cython.final
cdef class Quiescence:
    cdef Position position
    cdef Evaluator evaluator
    cdef MoveOrdering ordering
    cdef StaticEval static_eval
    cdef SearchControl control
    cdef bint prunes
    cdef bint enabled
    cdef long long pruned_nodes  # Those at which it left evasions unsearched.

    cdef int search(self, int ply, int alpha, int beta, int* moves, bint first) except -32000 nogil
    cdef int _search_moves(
        self, int ply, int alpha, int beta, int* moves, int count, int best
    ) except -32000 nogil
    cdef bint make_move(self, int move, int ply) except -1 nogil
