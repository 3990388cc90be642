cimport cython

from plyhall_ai.search.alphabeta.ordering.move_scores cimport HISTORY_SLOTS, STRUCTURES


@cython.final
cdef class Histories:
    cdef short history[2][HISTORY_SLOTS]  # By seat and move.
    cdef short* captures  # By signature and victim.
    cdef short* continuations  # By an earlier move's signature, then this one's.
    cdef short corrections[2][STRUCTURES]  # By seat and structure.
