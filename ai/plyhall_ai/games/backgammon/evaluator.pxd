from plyhall_ai.games.backgammon.bearoff cimport BearoffTable
from plyhall_ai.games.backgammon.large_network cimport LargeNetworks
from plyhall_ai.games.backgammon.network cimport RESULTS, Network
from plyhall_games.builtin.backgammon.board cimport Board

cdef enum:
    CACHE_ENTRIES = 16384

cdef struct Cached:
    unsigned long long key
    float chances[RESULTS]


cdef class Evaluator:
    cdef float* evaluate(self, Board* board) noexcept nogil


cdef class SmallEvaluator(Evaluator):
    cdef Network network


cdef class FullEvaluator(Evaluator):
    cdef LargeNetworks networks
    cdef BearoffTable bearoff
    cdef Cached cache[CACHE_ENTRIES]


cdef unsigned long long _key(Board* board) noexcept nogil
