cimport cython


@cython.final
cdef class Histories:
    cdef short* butterfly  # By seat and butterfly index. The other tables follow it in memory.
    cdef short* captures  # By piece-to index and captured kind.
    cdef short* continuations  # By an earlier move's piece-to index, then this one's.
    cdef short* corrections  # By the kind of key, the key and the seat.
    cdef short* continuation_corrections  # By the piece-to indices of the last two moves.
