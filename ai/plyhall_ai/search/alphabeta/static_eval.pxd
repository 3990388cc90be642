cimport cython

from plyhall_ai.search.alphabeta.evaluator cimport Evaluator
from plyhall_ai.search.alphabeta.history cimport Histories
from plyhall_games.core.intrinsics cimport Bits
from plyhall_games.core.position cimport Position


@cython.final
cdef class StaticEval:
    cdef Position position
    cdef Evaluator evaluator
    cdef Histories histories
    cdef bint corrects
    cdef int noise
    cdef Bits seed
    cdef long long evaluations  # How many the search has relied on.

    cdef int uncorrected(self) except -32000 nogil
    cdef int evaluate(self) except -32000 nogil
    cdef int corrected(self, int score) noexcept nogil
    cdef void update_correction_history(self, int error, int depth) noexcept nogil
    cdef short* _correction(self) noexcept nogil
    cdef int terminal_score(self, int outcome, int ply) noexcept nogil
