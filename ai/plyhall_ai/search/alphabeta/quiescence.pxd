cimport cython

from plyhall_ai.core.control cimport SearchControl
from plyhall_ai.search.alphabeta.ordering.history cimport Histories
from plyhall_ai.search.alphabeta.ordering.move_scoring cimport Ordering
from plyhall_ai.search.alphabeta.evaluator cimport Evaluator
from plyhall_games.core.intrinsics cimport Bits
from plyhall_games.core.position cimport Position


@cython.final
cdef class Horizon:
    cdef Position position
    cdef Evaluator guide
    cdef Ordering order
    cdef Histories experience
    cdef SearchControl budget
    cdef bint prunes
    cdef bint quiescence
    cdef int noise
    cdef Bits seed
    cdef long long guesses  # Estimates and skipped moves. A subtree that adds none is solved.

    cdef int quiesce(self, int ply, int alpha, int beta, int* moves, bint first) except -32000 nogil
    cdef int _play_out(
        self, int ply, int alpha, int beta, int* moves, int count, int best
    ) except -32000 nogil
    cdef bint make(self, int move, int ply) except -1 nogil
    cdef int evaluate(self) except -32000 nogil
    cdef int corrected(self, int score) noexcept nogil
    cdef void correct(self, int error, int depth) noexcept nogil
    cdef short* _correction(self) noexcept nogil
    cdef int final_score(self, int verdict, int ply) noexcept nogil
