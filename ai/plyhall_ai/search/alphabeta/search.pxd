cimport cython

from plyhall_ai.core.control cimport SearchControl
from plyhall_ai.search.alphabeta.tt_entry cimport TTData
from plyhall_ai.search.alphabeta.quiescence cimport Quiescence
from plyhall_ai.search.alphabeta.node cimport Node
from plyhall_ai.search.alphabeta.move_ordering cimport MoveOrdering
from plyhall_ai.search.alphabeta.move_picker cimport MovePicker
from plyhall_ai.search.alphabeta.transposition_table cimport TranspositionTable
from plyhall_ai.search.alphabeta.evaluator cimport Evaluator
from plyhall_ai.search.alphabeta.static_eval cimport StaticEval
from plyhall_games.core.bounds cimport MAX_MOVES, MAX_PLY
from plyhall_games.core.position cimport Position


@cython.final
cdef class Search:
    cdef Position position
    cdef Evaluator evaluator
    cdef MoveOrdering ordering
    cdef MovePicker picker
    cdef Quiescence quiescence
    cdef StaticEval static_eval
    cdef TranspositionTable table
    cdef SearchControl control
    cdef bint exact
    cdef bint prunes
    cdef long long heuristic_cutoffs  # Unproven results that the main search has relied on.
    cdef int root_depth
    cdef int root_move
    cdef int root_score
    cdef readonly long long nodes_on_best_move  # Since it became the best.
    cdef int static_evals[MAX_PLY + 2]  # Along the current line. Ply 0 is at index 2.
    cdef int stack[2 * MAX_MOVES * MAX_PLY]  # Each ply's moves, then their ordering scores.
    cdef int pv_table[MAX_PLY][MAX_PLY + 1]  # The PV from each ply, ended by NO_MOVE.

    cdef long long _heuristic_leaves(self) noexcept nogil
    cdef int _aspiration(self, int depth) except -32000 nogil
    cdef int _search(
        self, int depth, int ply, int alpha, int beta, int* stack_top, bint cut_node
    ) except -32000 nogil
    cdef bint _tt_cutoff(self, TTData* tt_data, int depth, int alpha, int beta) noexcept nogil
    cdef int _evaluate_node(self, Node* node, TTData* tt_data) except -1 nogil
    cdef int _prune_node(self, Node* node, TTData* tt_data) except -32000 nogil
    cdef bint _null_move_prune(self, Node* node, int refined_eval) except -1 nogil
    cdef int _singular_extension(self, Node* node, TTData* tt_data) except -32000 nogil
    cdef int _search_moves(self, Node* node) except -32000 nogil
    cdef int _next_move(self, Node* node, bint may_skip) except -2 nogil
    cdef int _reduction(self, Node* node, int move, bint may_skip) except -2 nogil
    cdef int _pvs(self, Node* node, int mover, int depth, int reduction) except -32000 nogil
    cdef int _search_child(
        self, Node* node, int mover, int depth, int beta, bint cut_node
    ) except -32000 nogil
    cdef void _update_pv(self, Node* node, int move, int score) noexcept nogil
    cdef void _update_correction_history(self, Node* node, TTData* tt_data) noexcept nogil
