from plyhall_ai.games.chess.nnue.accumulators cimport Accumulators
from plyhall_ai.games.chess.see cimport Checks
from plyhall_ai.search.alphabeta.evaluator cimport Evaluator
from plyhall_games.builtin.chess.position cimport ChessPosition
from plyhall_games.core.bounds cimport MAX_PLY
from plyhall_games.core.intrinsics cimport Bits


cdef class ChessEvaluator(Evaluator):
    cdef ChessPosition game
    cdef Accumulators accumulators
    cdef Checks checks[MAX_PLY + 1]  # For each board of the position's stack.

    cdef int evaluate(self) except -32000 nogil
    cdef int raw_evaluation(self) noexcept nogil
    cdef bint in_check(self) noexcept nogil
    cdef int generate_noisy(self, int* moves) noexcept nogil
    cdef int generate_quiet(self, int* moves, bint only_checks) noexcept nogil
    cdef bint is_quiet(self, int move) noexcept nogil
    cdef void score_moves(self, int* moves, int* scores, int count, int depth) noexcept nogil
    cdef bint do_null_move(self) noexcept nogil
    cdef bint is_legal(self, int move) noexcept nogil
    cdef bint gives_check(self, int move) except -1 nogil
    cdef bint see_ge(self, int move, int threshold) noexcept nogil
    cdef int piece_to_index(self, int move) noexcept nogil
    cdef void history_indices(
        self, int* moves, int* butterfly, int* piece_to, int count
    ) noexcept nogil
    cdef int captured_kind(self, int move) noexcept nogil
    cdef int correction_keys(self, Bits* keys) noexcept nogil
    cdef Checks* _checks(self) noexcept nogil
