from plyhall_ai.games.backgammon.network cimport Network
from plyhall_ai.search.expectimax.bounds cimport MAX_HEIGHT
from plyhall_ai.search.expectimax.stochastic_position cimport StochasticPosition
from plyhall_games.builtin.backgammon.board cimport MAX_PLAYS, Board, Play

cdef struct Frame:
    Board board  # Before a roll, `own` has just moved; after it, `own` is to move.
    int seat  # Whose `own` is.
    int high  # 0 until the dice are rolled.
    int low
    int count  # 0 until the plays are found.
    Play plays[MAX_PLAYS]


cdef class BackgammonStochasticPosition(StochasticPosition):
    cdef Network network
    cdef Frame* frames
    cdef object root
    cdef bint is_opening

    cdef int _roll(self, int move) noexcept nogil


cdef void _put_best_first(Play* plays, int count) noexcept nogil
cdef int _ordering_score(Board* board) noexcept nogil
