from plyhall_ai.search.alphabeta.evaluator cimport Evaluator
from plyhall_games.core.bounds cimport MAX_PLY
from plyhall_games.core.intrinsics cimport Bits
from plyhall_games.core.position cimport Position

cdef struct Summary:
    Bits key
    int mover
    int outcome
    int score


cdef class PythonGamePosition(Position):
    cdef object game
    cdef int seats
    cdef list states
    cdef list actions
    cdef dict serials
    cdef Bits next_serial
    cdef Summary summaries[MAX_PLY + 1]
    cdef int ply

    cdef void _enter(self, object state) except *
    cdef void _advance(self, int move) except *
    cdef Bits _key_of(self, object state) except? 0
    cdef list _actions(self)
    cdef int evaluate(self) except -32000


cdef class PythonGameEvaluator(Evaluator):
    cdef PythonGamePosition game
    cdef bint has_noisy_moves
    cdef object error_to_raise
