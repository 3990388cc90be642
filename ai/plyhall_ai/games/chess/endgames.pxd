from plyhall_games.builtin.chess.board cimport Board

cdef int mating_score(Board* board, int leader) noexcept nogil
