from plyhall_games.chess.board cimport Board
from plyhall_games.intrinsics cimport Bits

cdef int generate_moves(Board* board, int* moves, bint noisy_only) noexcept nogil
cdef Bits en_passant_captors(Board* board, int target) noexcept nogil
