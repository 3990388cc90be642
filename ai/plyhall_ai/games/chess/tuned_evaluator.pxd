from plyhall_ai.games.chess.evaluator cimport ChessEvaluator
from plyhall_ai.games.chess.threats cimport Threats
from plyhall_games.core.bounds cimport MAX_PLY
from plyhall_games.core.intrinsics cimport Bits


cdef class TunedChessEvaluator(ChessEvaluator):
    cdef Threats threats[MAX_PLY + 1]  # For each board of the position's stack.

    cdef void score_moves(self, int* moves, int* scores, int count, int depth) noexcept nogil
    cdef int butterfly_index(self, int move) noexcept nogil
    cdef void history_indices(
        self, int* moves, int* butterfly, int* piece_to, int count
    ) noexcept nogil
    cdef int correction_keys(self, Bits* keys) noexcept nogil
    cdef Threats* _threats(self) noexcept nogil
