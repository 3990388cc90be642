cimport cython
from plyhall_ai.search.multiplayer.evaluator cimport MultiplayerEvaluator
from plyhall_games.builtin.chinese_checkers.position cimport ChineseCheckersPosition


@cython.final
cdef class ChineseCheckersEvaluator(MultiplayerEvaluator):
    cdef ChineseCheckersPosition game

    cdef inline int _way_to_go(self, int seat) noexcept nogil
