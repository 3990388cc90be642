from plyhall_games.builtin.connect4.grid cimport CELLS
from plyhall_games.core.intrinsics cimport Bits
from plyhall_games.core.position cimport Position


cdef class Connect4Position(Position):
    cdef Bits stones[2]
    cdef Bits occupied
    cdef int columns_played[CELLS]
    cdef bint is_lost  # For the seat to move.
    cdef int plies
    cdef int plies_at_start
