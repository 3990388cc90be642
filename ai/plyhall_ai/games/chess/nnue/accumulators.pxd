cimport cython

from plyhall_ai.games.chess.nnue.network cimport Network
from plyhall_games.builtin.chess.board cimport Board
from plyhall_games.builtin.chess.position cimport ChessPosition
from plyhall_games.core.bounds cimport MAX_PLY
from plyhall_games.core.intrinsics cimport Bits


@cython.final
cdef class Accumulators:
    cdef Network network
    cdef ChessPosition position
    cdef char* allocation  # Holds `stack` and `cache`.
    cdef short* stack  # By ply and side.
    cdef Bits keys[MAX_PLY + 1][2]  # Of the boards for which `stack` was computed.
    cdef short* cache  # By view.
    cdef Board* cached_boards  # For which `cache` was computed; empty until then.

    cdef int evaluate(self) noexcept nogil
