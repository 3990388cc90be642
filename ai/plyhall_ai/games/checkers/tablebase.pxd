cimport cython

from plyhall_games.builtin.checkers.board cimport Board

cdef enum:
    BLOCK_SIZE = 65536
    BLOCKS = 148


@cython.final
cdef class Tablebase:
    cdef list packed
    cdef list unpacked
    cdef const unsigned char* blocks[BLOCKS]

    cdef int entry(self, Board* board) except -1 nogil
    cdef int _unpack(self, int block) except -1
