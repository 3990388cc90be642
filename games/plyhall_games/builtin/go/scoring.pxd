from plyhall_games.builtin.go.board cimport POINTS, Board

cdef struct OwnershipTally:
    double ownership[POINTS]  # From 1, always Black's in the end, to -1.
    double black_wins  # The share of the playouts.

cdef void estimate_ownership(Board* board, double komi, OwnershipTally* estimate) noexcept nogil
cdef void remove_dead(Board* board, OwnershipTally* estimate, Board* cleared) noexcept nogil
cdef int count_areas(Board* board, int* owners) noexcept nogil
