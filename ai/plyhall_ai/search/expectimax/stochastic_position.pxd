cdef class StochasticPosition:
    cdef readonly double scale
    cdef int moves_between_polls
    cdef int height

    cdef int side_to_move(self) noexcept nogil
    cdef int expand(self) except -1 nogil
    cdef double probability(self, int move) except? -1 nogil
    cdef int make(self, int move) except -1 nogil
    cdef void unmake(self) noexcept nogil
    cdef double evaluate(self) except? -1e9 nogil
    cdef double max_utility(self, int seat) noexcept nogil
    cdef int filter_moves(self, double* gaps, int count, int depth) noexcept nogil
    cdef str move_text(self, int move)
