from plyhall_games.builtin.go.board cimport Board

cdef bint is_caught_in_ladder(Board* board, int stone) noexcept nogil
cdef bint starts_ladder(Board* board, int stone, int atari) noexcept nogil
