cimport cython
from plyhall_ai.search.alphabeta.evaluator cimport Evaluator
from plyhall_games.builtin.connect4.position cimport Connect4Position
from plyhall_games.core.intrinsics cimport Bits


@cython.final
cdef class Connect4Evaluator(Evaluator):
    cdef Connect4Position game
    cdef Bits threats[2]
    cdef Bits threats_are_for

    cdef inline void _find_threats(self) noexcept nogil
    cdef inline int _seat_score(self, int seat) noexcept nogil
