from plyhall_games.builtin.chinese_checkers.board cimport Board


cdef int generate_moves(Board* board, int* moves) noexcept nogil
cdef int _generate_steps(Board* board, int origin, int* moves) noexcept nogil
cdef int _generate_hops(Board* board, int origin, int* moves) noexcept nogil
