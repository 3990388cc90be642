from plyhall_games.core.bounds cimport MAX_PLY
from plyhall_games.builtin.chess.board cimport FIFTY_MOVES, Board
from plyhall_games.core.intrinsics cimport Bits
from plyhall_games.core.position cimport Position


cdef class ChessPosition(Position):
    cdef Board boards[MAX_PLY + 1]
    cdef Board* board  # The current one.
    cdef Bits keys[FIFTY_MOVES + MAX_PLY + 1]  # Of the earlier positions, oldest first.
    cdef int key_count

    cdef void push(self) noexcept nogil
    cdef void make_null_move(self) noexcept nogil
    cdef int earlier_occurrences(self, int plies) noexcept nogil
    cdef bint is_dead(self) noexcept nogil
    cdef bint has_moves(self) noexcept nogil
