from plyhall_games.builtin.checkers.board cimport Board
from plyhall_games.core.intrinsics cimport Bits

cdef struct JumpSearch:
    int* moves  # Where the next whole jump is written.
    Bits empty
    int first_direction
    int last_direction


cdef int generate_moves(Board* board, int* moves) noexcept nogil
cdef int _generate_steps(Board* board, int* moves) noexcept nogil
cdef void _extend_jump(JumpSearch* search, int move, Bits square, Bits victims) noexcept nogil
