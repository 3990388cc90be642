from plyhall_games.core.intrinsics cimport Bits
from plyhall_games.core.position cimport Position


cdef class Evaluator:
    cdef readonly Position position
    cdef bint allows_pruning
    cdef bint stages_moves
    cdef bint history_matters
    cdef bint cutoffs_recur
    cdef int shallowest_remembered
    cdef int moves_between_polls

    cdef int evaluate(self) except -32000 nogil
    cdef int undecided_score(self) noexcept nogil
    cdef bint is_threatened(self) noexcept nogil
    cdef int generate_noisy(self, int* moves) noexcept nogil
    cdef int generate_quiet(self, int* moves, bint only_threats) noexcept nogil
    cdef bint is_quiet(self, int move) noexcept nogil
    cdef void rank(self, int* moves, int* ranks, int count, int depth) noexcept nogil
    cdef bint try_pass(self) noexcept nogil
    cdef bint vouches_for(self, int move) noexcept nogil
    cdef bint threatens(self, int move) except -1 nogil
    cdef bint loses_more_than(self, int move, int margin) noexcept nogil
    cdef int signature(self, int move) noexcept nogil
    cdef void sign(self, int* moves, int* signatures, int count) noexcept nogil
    cdef int victim(self, int move) noexcept nogil
    cdef Bits structure(self) noexcept nogil
