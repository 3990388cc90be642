cimport cython
from plyhall_ai.games.checkers.tablebase cimport Tablebase
from plyhall_ai.search.alphabeta.evaluator cimport Evaluator
from plyhall_games.builtin.checkers.position cimport CheckersPosition


@cython.final
cdef class CheckersEvaluator(Evaluator):
    cdef CheckersPosition game
    cdef Tablebase tablebase
    cdef bytes weight_bytes
    cdef short* weights

    cdef inline int _linear_eval(self) noexcept nogil
