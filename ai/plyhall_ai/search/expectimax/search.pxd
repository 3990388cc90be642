from plyhall_ai.core.control cimport SearchControl
from plyhall_ai.search.expectimax.bounds cimport MAX_BRANCHES
from plyhall_ai.search.expectimax.stochastic_position cimport StochasticPosition

# The search's stack frame at one height, with an entry for each move there.
cdef struct Frame:
    int order[MAX_BRANCHES]  # A seat's moves, in the order that they are searched.
    double gaps[MAX_BRANCHES]  # How far each of those seems to be behind the first.
    double lower[MAX_BRANCHES]  # The bounds on the value after each outcome of chance.
    double upper[MAX_BRANCHES]
    bint is_probed[MAX_BRANCHES]

cdef enum MoveRange:
    EVERY_MOVE
    FIRST_MOVE
    LATER_MOVES


cdef class ExpectimaxSearch:
    cdef StochasticPosition position
    cdef SearchControl control
    cdef Frame* frames
    cdef bint star1
    cdef bint star2
    cdef public bint is_selective  # Whether to search only the moves that `filter_moves` keeps.
    cdef public long long heuristic_leaves  # A search that adds none has solved the game.

    cdef double _value(self, int depth, double alpha, double beta) except? -1e9 nogil
    cdef double _decision_node(self, int depth, double alpha, double beta, MoveRange moves) except? -1e9 nogil
    cdef int _order_moves(self, int depth) except -1 nogil
    cdef int _filter_moves(self, int count, int depth) noexcept nogil
    cdef double _chance_node(self, int depth, double alpha, double beta) except? -1e9 nogil
    cdef int _probe(self, int outcome, int depth, double alpha, double beta) except -1 nogil
    cdef double _search_outcome(self, int outcome, int depth, double alpha, double beta) except? -1e9 nogil
    cdef int _make(self, int move) except -1 nogil
