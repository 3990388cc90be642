from plyhall_ai.guides.guide cimport Guide

cdef enum:
    MOST_SEATS = 16


cdef class SeatsGuide(Guide):
    cdef int seats
    cdef int breadth

    cdef int appraise(self, int* scores) except -1 nogil
    cdef bint is_settled(self, int seat) noexcept nogil
    cdef int result(self, int seat) noexcept nogil
