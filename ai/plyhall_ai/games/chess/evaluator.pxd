from plyhall_ai.games.chess.nnue.network cimport Network
from plyhall_ai.games.chess.see cimport Checks
from plyhall_ai.search.alphabeta.evaluator cimport Evaluator
from plyhall_games.builtin.chess.position cimport ChessPosition
from plyhall_games.core.intrinsics cimport Bits


cdef class ChessEvaluator(Evaluator):
    cdef ChessPosition game
    cdef Network network
    cdef Checks checks
    cdef Bits checks_key  # Of the position that `checks` belongs to.

    cdef int evaluate(self) except -32000 nogil
    cdef int judge(self) noexcept nogil
    cdef bint is_threatened(self) noexcept nogil
    cdef int generate_noisy(self, int* moves) noexcept nogil
    cdef int generate_quiet(self, int* moves, bint only_threats) noexcept nogil
    cdef bint is_quiet(self, int move) noexcept nogil
    cdef void rank(self, int* moves, int* ranks, int count, int depth) noexcept nogil
    cdef bint try_pass(self) noexcept nogil
    cdef bint vouches_for(self, int move) noexcept nogil
    cdef bint threatens(self, int move) except -1 nogil
    cdef bint loses_more_than(self, int move, int margin) noexcept nogil
    cdef int signature(self, int move) noexcept nogil
    cdef void sign(self, int* moves, int* signatures, int count) noexcept nogil
    cdef int victim(self, int move) noexcept nogil
    cdef Bits structure(self) noexcept nogil
    cdef Checks* _checks(self) noexcept nogil
