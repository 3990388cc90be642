from plyhall_ai.core.control cimport SearchControl
from plyhall_ai.games.backgammon.cube cimport Stakes
from plyhall_ai.games.backgammon.evaluator cimport Evaluator
from plyhall_games.builtin.backgammon.board cimport Board, Play


cdef class CubefulSearch:
    cdef Evaluator evaluator
    cdef Stakes stakes
    cdef SearchControl control
    cdef Play* plays

    cdef void _rolled_values(self, Board* board, int side, int plies, float* values) noexcept nogil
    cdef void _best_play(self, Board* board, int side, int high, int low, Board* after, float* values) noexcept nogil
    cdef void _values(self, Board* board, int side, int plies, float* values) noexcept nogil
