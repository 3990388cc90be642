from plyhall_ai.search.alphabeta.evaluator cimport Evaluator

cdef enum:
    MAX_SEATS = 16


cdef class MultiplayerEvaluator(Evaluator):
    cdef int seats
    cdef int breadth

    cdef int appraise(self, int* scores) except -1 nogil
    cdef bint is_settled(self, int seat) noexcept nogil
    cdef int result(self, int seat) noexcept nogil
