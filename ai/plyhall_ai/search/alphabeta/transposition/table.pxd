from plyhall_ai.search.alphabeta.transposition.entry cimport Entry, Recollection
from plyhall_games.core.intrinsics cimport Bits


cdef class TranspositionTable:
    cdef void* memory
    cdef Entry* entries
    cdef Bits bucket_count
    cdef Bits salt
    cdef int age

    cdef Entry* bucket(self, Bits key) noexcept nogil
    cdef Recollection recall(self, Bits key, int ply) noexcept nogil
    cdef void remember(self, Bits key, int ply, Recollection finding) noexcept nogil
