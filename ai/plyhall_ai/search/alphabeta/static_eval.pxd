cimport cython

from plyhall_ai.search.alphabeta.evaluator cimport Evaluator
from plyhall_ai.search.alphabeta.history cimport Histories
from plyhall_ai.search.alphabeta.move_ordering cimport MoveOrdering
from plyhall_ai.search.alphabeta.move_scores cimport MAX_CORRECTION_KEYS
from plyhall_games.core.intrinsics cimport Bits
from plyhall_games.core.position cimport Position


# A position's entries: one for each of the game's keys, and one for the last two moves.
cdef struct Corrections:
    short* entries[MAX_CORRECTION_KEYS + 1]
    int count


@cython.final
cdef class StaticEval:
    cdef Position position
    cdef Evaluator evaluator
    cdef MoveOrdering ordering
    cdef Histories histories
    cdef bint corrects
    cdef int noise
    cdef Bits seed
    cdef long long evaluations  # How many the search has relied on.

    cdef int uncorrected(self) except -32000 nogil
    cdef int corrected(self, int score, int ply) noexcept nogil
    cdef void update_correction_history(self, int error, int depth, int ply) noexcept nogil
    cdef Corrections _corrections(self, int ply) noexcept nogil
    cdef int terminal_score(self, int outcome, int ply) noexcept nogil
