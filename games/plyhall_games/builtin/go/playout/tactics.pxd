from plyhall_games.builtin.go.board cimport Board

cdef enum:
    MAX_SUGGESTIONS = 32

# The candidate moves that the heuristics have proposed.
cdef struct Suggestions:
    int count
    int points[MAX_SUGGESTIONS]

cdef int list_liberties(Board* board, int chain, int* liberties, int most) noexcept nogil
cdef int liberties_after(Board* board, int point, int colour, int most) noexcept nogil
cdef bint is_bad_self_atari(Board* board, int point) noexcept nogil
cdef void suggest_rescues(Board* board, int chain, Suggestions* moves) noexcept nogil
cdef void suggest_ataris(Board* board, int point, Suggestions* moves) noexcept nogil
cdef void suggest_races(Board* board, int point, Suggestions* moves) noexcept nogil
cdef void suggest_vital_points(Board* board, int point, Suggestions* moves) noexcept nogil


cdef inline void suggest(Suggestions* moves, int point) noexcept nogil:
    if moves.count < MAX_SUGGESTIONS:
        moves.points[moves.count] = point
        moves.count += 1
