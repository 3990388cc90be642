from plyhall_ai.search.alphabeta.tt_entry cimport Entry, TTData
from plyhall_games.core.intrinsics cimport Bits


cdef class TranspositionTable:
    cdef void* allocation
    cdef Entry* entries
    cdef Bits bucket_count
    cdef Bits salt
    cdef int age

    cdef Entry* bucket(self, Bits key) noexcept nogil
    cdef TTData probe(self, Bits key, int ply) noexcept nogil
    cdef void store(self, Bits key, int ply, TTData tt_data) noexcept nogil
