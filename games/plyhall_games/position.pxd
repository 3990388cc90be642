from plyhall_games.intrinsics cimport Bits


cdef class Position:
    cdef int generate(self, int* moves) except -1 nogil
    cdef int make(self, int move) except -1 nogil
    cdef int unmake(self) except -1 nogil
    cdef Bits key(self) noexcept nogil
    cdef Bits key_after(self, int move) noexcept nogil
    cdef int mover(self) noexcept nogil
    cdef int verdict(self) noexcept nogil
    cdef int verdict_without_moves(self) noexcept nogil
    cdef bint repeats_within(self, int plies) noexcept nogil
    cdef str move_text(self, int move)
    cdef long long count_leaves(self, int depth, int* moves) except -1 nogil
