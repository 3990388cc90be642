from plyhall_ai.guides.guide cimport Guide
from plyhall_games.bounds cimport MAX_PLY
from plyhall_games.intrinsics cimport Bits
from plyhall_games.position cimport Position

cdef struct Summary:
    Bits key
    int mover
    int verdict
    int score


cdef class PlainPosition(Position):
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
    cdef int estimate(self) except -32000


cdef class PlainGuide(Guide):
    cdef PlainPosition game
    cdef bint has_noisy_moves
    cdef object fault
