from plyhall_ai.search.alphabeta.evaluator cimport Evaluator

cdef enum:
    MAX_SEATS = 16  # The games' own MAX_SEATS, repeated because C arrays need a constant.


cdef class MultiplayerEvaluator(Evaluator):
    cdef int seats
    cdef int breadth

    cdef int evaluate_seats(self, int* scores) except -1 nogil
    cdef bint is_settled(self, int seat) noexcept nogil
    cdef int result(self, int seat) noexcept nogil
