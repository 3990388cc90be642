from plyhall_games.builtin.chess.board cimport Board
from plyhall_games.core.intrinsics cimport Bits

cdef int generate_moves(Board* board, int* moves, int sorts) noexcept nogil
cdef int generate_moves_to(Board* board, int* moves, int sorts, Bits targets) noexcept nogil
cdef Bits en_passant_captors(Board* board, int target) noexcept nogil
