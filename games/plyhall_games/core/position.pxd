from plyhall_games.core.intrinsics cimport Bits


cdef class Position:
    cdef int generate(self, int* moves) except -1 nogil
    cdef int make(self, int move) except -1 nogil
    cdef int unmake(self) except -1 nogil
    cdef Bits key(self) noexcept nogil
    cdef Bits key_after(self, int move) noexcept nogil
    cdef int side_to_move(self) noexcept nogil
    cdef int outcome(self) noexcept nogil
    cdef int outcome_without_moves(self) noexcept nogil
    cdef bint repeats_within(self, int plies) noexcept nogil
    cdef str move_text(self, int move)
    cdef long long count_leaves(self, int depth, int* moves) except -1 nogil
