from plyhall_games.builtin.go.board cimport Board
from plyhall_games.core.intrinsics cimport Bits

cdef enum:
    MAX_PLAYOUT_MOVES = 1083  # Three times the largest board.

cdef int play_out(Board* board, Bits* rng, int* moves, int decisive_lead) noexcept nogil
cdef int area_lead(Board* board) noexcept nogil
