cimport cython
from plyhall_ai.search.alphabeta.evaluator cimport Evaluator
from plyhall_ai.search.multiplayer.evaluator cimport MultiplayerEvaluator
from plyhall_games.core.position cimport Position


@cython.final
cdef class ParanoidPosition(Position):
    cdef MultiplayerEvaluator evaluator
    cdef Position inner
    cdef int root_seat

    cdef inline int for_side_to_move(self, int root_seat_score) noexcept nogil


@cython.final
cdef class ParanoidEvaluator(Evaluator):
    cdef MultiplayerEvaluator evaluator
    cdef ParanoidPosition sides
