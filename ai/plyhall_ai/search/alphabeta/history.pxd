cimport cython

from plyhall_ai.search.alphabeta.move_scores cimport HISTORY_SLOTS, CORRECTION_SLOTS


@cython.final
cdef class Histories:
    cdef short history[2][HISTORY_SLOTS]  # By seat and move.
    cdef short* captures  # By piece-to index and captured kind.
    cdef short* continuations  # By an earlier move's piece-to index, then this one's.
    cdef short corrections[2][CORRECTION_SLOTS]  # By seat and pawn key.
