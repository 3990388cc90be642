cimport cython

from plyhall_ai.search.alphabeta.node cimport Node
from plyhall_ai.search.alphabeta.move_ordering cimport MoveOrdering
from plyhall_ai.search.alphabeta.transposition_table cimport TranspositionTable
from plyhall_ai.search.alphabeta.evaluator cimport Evaluator
from plyhall_games.core.bounds cimport MAX_MOVES
from plyhall_games.core.intrinsics cimport Bits


@cython.final
cdef class MovePicker:
    cdef Evaluator evaluator
    cdef MoveOrdering ordering
    cdef TranspositionTable table
    cdef Bits seed
    cdef int candidates[MAX_MOVES]
    cdef int candidate_count  # 0 if the root is not restricted.

    cdef void begin(self, Node* node) noexcept nogil
    cdef int next_move(self, Node* node) except -2 nogil
    cdef int skip_quiet_moves(self, Node* node) except -1 nogil
    cdef bint _is_usable_killer(self, Node* node, int move) noexcept nogil
    cdef bint _was_already_picked(self, Node* node, int move) noexcept nogil
    cdef void _list_quiet_moves(self, Node* node) noexcept nogil
    cdef int _list_all_moves(self, Node* node) except -1 nogil
    cdef int _generate(self, int* moves, int ply) except -1 nogil
    cdef void _score_and_use_list(self, Node* node, int count) noexcept nogil
    cdef void _prefetch_children(self, Node* node) noexcept nogil
    cdef void _shuffle_equals(self, Node* node) noexcept nogil
