from plyhall_games.builtin.go.board cimport POINTS, Board

# The virtual wins and losses of each point, with which its node begins.
cdef struct Priors:
    int wins[POINTS]
    int losses[POINTS]

cdef void compute_priors(Board* board, Priors* priors) noexcept nogil
