from plyhall_games.core.bounds cimport MAX_PLY
from plyhall_games.builtin.checkers.board cimport FORTY_MOVES, Board
from plyhall_games.core.intrinsics cimport Bits
from plyhall_games.core.position cimport Position


cdef class CheckersPosition(Position):
    cdef Board boards[MAX_PLY + 1]
    cdef Board* board  # The current one.
    cdef Bits keys[FORTY_MOVES + MAX_PLY + 1]  # Oldest first, and ending with the current one.
    cdef int earlier_keys

    cdef int earlier_occurrences(self, int plies) noexcept nogil
    cdef bint has_moves(self) noexcept nogil
