from plyhall_games.core.position cimport Position


cdef class TicTacToePosition(Position):
    cdef int marks[2]
    cdef int played[9]
    cdef int made
    cdef int side
