from plyhall_games.position cimport Position


cdef class Guide:
    cdef readonly Position position
    cdef bint allows_pruning
    cdef bint history_matters
    cdef bint cutoffs_recur
    cdef int shallowest_remembered
    cdef int moves_between_polls

    cdef int evaluate(self) except -32000 nogil
    cdef int undecided_score(self) noexcept nogil
    cdef bint is_threatened(self) noexcept nogil
    cdef int generate_noisy(self, int* moves) noexcept nogil
    cdef bint is_quiet(self, int move) noexcept nogil
    cdef void rank(self, int* moves, int* ranks, int count, int depth) noexcept nogil
    cdef bint try_pass(self) noexcept nogil
