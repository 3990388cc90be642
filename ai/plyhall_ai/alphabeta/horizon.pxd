cimport cython

from plyhall_ai.alphabeta.budget cimport Budget
from plyhall_ai.alphabeta.experience cimport Experience
from plyhall_ai.alphabeta.ordering cimport Ordering
from plyhall_ai.guides.guide cimport Guide
from plyhall_games.intrinsics cimport Bits
from plyhall_games.position cimport Position


@cython.final
cdef class Horizon:
    cdef Position position
    cdef Guide guide
    cdef Ordering order
    cdef Experience experience
    cdef Budget budget
    cdef bint prunes
    cdef bint quiescence
    cdef int noise
    cdef Bits seed
    cdef long long guesses  # Estimates and skipped moves. A subtree that adds none is solved.

    cdef int quiesce(self, int ply, int alpha, int beta, int* moves, bint first) except -32000 nogil
    cdef int _play_out(
        self, int ply, int alpha, int beta, int* moves, int count, int best
    ) except -32000 nogil
    cdef bint make(self, int move, int ply) except -1 nogil
    cdef int evaluate(self) except -32000 nogil
    cdef int corrected(self, int score) noexcept nogil
    cdef void correct(self, int error, int depth) noexcept nogil
    cdef short* _correction(self) noexcept nogil
    cdef int final_score(self, int verdict, int ply) noexcept nogil
