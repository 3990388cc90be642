from plyhall_ai.search.expectimax.bounds cimport MAX_HEIGHT
from plyhall_ai.search.expectimax.stochastic_position cimport StochasticPosition


cdef class PythonGameStochasticPosition(StochasticPosition):
    cdef object game
    cdef list states
    cdef list actions
    cdef list odds
    cdef int movers[MAX_HEIGHT + 1]

    cdef void _enter(self, object state) except *
    cdef int _find_actions(self) except -1
    cdef void _advance(self, int move) except *
    cdef double _value(self) except? -1e9
