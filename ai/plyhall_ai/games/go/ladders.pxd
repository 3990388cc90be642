from plyhall_games.builtin.go.board cimport Board

cdef bint runs_in_vain(Board* board, int stone) noexcept nogil
cdef bint starts_ladder(Board* board, int stone, int atari) noexcept nogil
