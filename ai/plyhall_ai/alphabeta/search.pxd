cimport cython

from plyhall_ai.alphabeta.budget cimport Budget
from plyhall_ai.alphabeta.entries cimport Recollection
from plyhall_ai.alphabeta.node cimport Node
from plyhall_ai.alphabeta.ordering cimport Ordering
from plyhall_ai.alphabeta.transpositions cimport TranspositionTable
from plyhall_ai.guides.guide cimport Guide
from plyhall_games.bounds cimport MAX_MOVES, MAX_PLY
from plyhall_games.intrinsics cimport Bits
from plyhall_games.position cimport Position


@cython.final
cdef class Search:
    cdef Position position
    cdef Guide guide
    cdef Ordering order
    cdef TranspositionTable table
    cdef Budget budget
    cdef bint exact
    cdef bint prunes
    cdef bint quiescence
    cdef int noise
    cdef Bits seed
    cdef long long guesses  # Estimates and skipped moves. A subtree that adds none is solved.
    cdef int root_move
    cdef int root_score
    cdef int candidates[MAX_MOVES]
    cdef int candidate_count  # 0 if every move of the root is one.
    cdef int stack[2 * MAX_MOVES * MAX_PLY]  # Each ply's moves, then their ranks.
    cdef int lines[MAX_PLY][MAX_PLY + 1]  # The best line from each ply, ended by NO_MOVE.

    cdef list _best_line(self)
    cdef int _search(
        self, int depth, int ply, int alpha, int beta, int* moves, bint may_pass
    ) except -32000 nogil
    cdef void _prefetch_children(self, int* moves, int count) noexcept nogil
    cdef int _generate(self, int* moves, int ply) except -1 nogil
    cdef int _search_moves(self, Node* node, int first) except -32000 nogil
    cdef int _score_move(self, Node* node, int mover, bint first, int reduction) except -32000 nogil
    cdef int _child(self, Node* node, int mover, int depth, int beta) except -32000 nogil
    cdef int _quiesce(self, int ply, int alpha, int beta, int* moves) except -32000 nogil
    cdef bint _survives_a_pass(self, Node* node) except -1 nogil
    cdef bint _settles(self, Recollection* known, int depth, int alpha, int beta) noexcept nogil
    cdef bint _make(self, int move) except -1 nogil
    cdef int _estimate(self) except -32000 nogil
    cdef int _final_score(self, int verdict, int ply) noexcept nogil
    cdef void _adopt(self, Node* node, int move, int score) noexcept nogil
    cdef void _shuffle_equals(self, int* moves, int* ranks, int count) noexcept nogil
