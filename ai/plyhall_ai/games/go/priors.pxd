from plyhall_games.builtin.go.board cimport POINTS, Board

# Imagined results for each point, with which its node begins.
cdef struct Opinions:
    int wins[POINTS]
    int losses[POINTS]

cdef void form_opinions(Board* board, Opinions* opinions) noexcept nogil
