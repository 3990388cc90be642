from plyhall_games.position cimport Position


cdef class Guide:
    cdef readonly Position position
    cdef bint allows_pruning
    cdef bint history_matters
    cdef bint trusts_killers
    cdef int moves_between_polls

    cdef int evaluate(self) except -32000 nogil
    cdef int undecided_score(self) noexcept nogil
    cdef bint is_threatened(self) noexcept nogil
    cdef int generate_noisy(self, int* moves) noexcept nogil
    cdef int gain(self, int move) noexcept nogil
    cdef bint loses_material(self, int move) noexcept nogil
    cdef int promise(self, int move) noexcept nogil
    cdef bint try_pass(self) noexcept nogil
