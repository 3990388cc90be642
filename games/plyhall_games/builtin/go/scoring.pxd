from plyhall_games.builtin.go.board cimport POINTS, Board

cdef struct Survey:
    double ownership[POINTS]  # From 1, always Black's in the end, to -1.
    double black_wins  # The share of the playouts.

cdef void survey_board(Board* board, double komi, Survey* survey) noexcept nogil
cdef void remove_dead(Board* board, Survey* survey, Board* cleared) noexcept nogil
cdef int count_areas(Board* board, int* owners) noexcept nogil
