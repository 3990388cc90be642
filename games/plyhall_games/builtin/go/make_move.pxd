from plyhall_games.builtin.go.board cimport Board
from plyhall_games.core.intrinsics cimport Bits

cdef void set_up(Board* board, int size, unsigned short* colours) noexcept nogil
cdef void copy_board(Board* copy, Board* board) noexcept nogil
cdef int apply_move(Board* board, int move) noexcept nogil
cdef Bits key_after_stone(Board* board, int point) noexcept nogil
