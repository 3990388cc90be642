cimport cython

from plyhall_ai.core.control cimport SearchControl
from plyhall_ai.search.alphabeta.transposition.entry cimport Recollection
from plyhall_ai.search.alphabeta.quiescence cimport Horizon
from plyhall_ai.search.alphabeta.node cimport Node
from plyhall_ai.search.alphabeta.ordering.move_scoring cimport Ordering
from plyhall_ai.search.alphabeta.ordering.move_picker cimport Picker
from plyhall_ai.search.alphabeta.transposition.table cimport TranspositionTable
from plyhall_ai.search.alphabeta.evaluator cimport Evaluator
from plyhall_games.core.bounds cimport MAX_MOVES, MAX_PLY
from plyhall_games.core.position cimport Position


@cython.final
cdef class Search:
    cdef Position position
    cdef Evaluator guide
    cdef Ordering order
    cdef Picker picker
    cdef Horizon horizon
    cdef TranspositionTable table
    cdef SearchControl budget
    cdef bint exact
    cdef int root_depth
    cdef int root_move
    cdef int root_score
    cdef readonly long long nodes_on_best_move  # Since it became the best.
    cdef int estimates[MAX_PLY + 2]  # Along the line. That of ply 0 is at index 2.
    cdef int stack[2 * MAX_MOVES * MAX_PLY]  # Each ply's moves, then their ranks.
    cdef int lines[MAX_PLY][MAX_PLY + 1]  # The best line from each ply, ended by NO_MOVE.

    cdef int _aspire(self, int depth) except -32000 nogil
    cdef int _search(
        self, int depth, int ply, int alpha, int beta, int* free, bint expects_cutoff
    ) except -32000 nogil
    cdef bint _settles(self, Recollection* known, int depth, int alpha, int beta) noexcept nogil
    cdef int _appraise(self, Node* node, Recollection* known) except -1 nogil
    cdef int _shortcut(self, Node* node, Recollection* known) except -32000 nogil
    cdef bint _survives_a_pass(self, Node* node, int outlook) except -1 nogil
    cdef int _test_for_singularity(self, Node* node, Recollection* known) except -32000 nogil
    cdef int _search_moves(self, Node* node) except -32000 nogil
    cdef int _next_move(self, Node* node, bint may_skip) except -2 nogil
    cdef int _reduction(self, Node* node, int move, bint may_skip) except -2 nogil
    cdef int _score_move(self, Node* node, int mover, int depth, int reduction) except -32000 nogil
    cdef int _child(
        self, Node* node, int mover, int depth, int beta, bint expects_cutoff
    ) except -32000 nogil
    cdef void _adopt(self, Node* node, int move, int score) noexcept nogil
    cdef void _learn_from(self, Node* node, Recollection* finding) noexcept nogil
