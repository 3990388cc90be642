from plyhall_ai.core.control cimport SearchControl
from plyhall_ai.search.expectimax.bounds cimport MAX_BRANCHES
from plyhall_ai.search.expectimax.stochastic_position cimport StochasticPosition

# What the search notes at one height of the tree, for each move there.
cdef struct Notes:
    int order[MAX_BRANCHES]  # A seat's moves, in the order that they are searched.
    double gaps[MAX_BRANCHES]  # How far each of those seems to be behind the first.
    double least[MAX_BRANCHES]  # The bounds on the value after each outcome of chance.
    double most[MAX_BRANCHES]
    bint is_probed[MAX_BRANCHES]

cdef enum Part:
    EVERY_MOVE
    FIRST_MOVE
    LATER_MOVES


cdef class Search:
    cdef StochasticPosition tree
    cdef SearchControl budget
    cdef Notes* notes
    cdef bint star1
    cdef bint star2
    cdef public bint is_selective
    cdef public long long estimates

    cdef double _value(self, int depth, double alpha, double beta) except? -1e9 nogil
    cdef double _choose(self, int depth, double alpha, double beta, Part part) except? -1e9 nogil
    cdef int _rank(self, int depth) except -1 nogil
    cdef int _shortlist(self, int count, int depth) noexcept nogil
    cdef double _average(self, int depth, double alpha, double beta) except? -1e9 nogil
    cdef int _probe(self, int outcome, int depth, double alpha, double beta) except -1 nogil
    cdef double _settle(self, int outcome, int depth, double alpha, double beta) except? -1e9 nogil
    cdef int _make(self, int move) except -1 nogil
