from plyhall_ai.games.backgammon.network cimport HIDDEN, RESULTS
from plyhall_ai.games.backgammon.positional_features cimport ALL_INPUTS
from plyhall_games.builtin.backgammon.board cimport Board

cdef enum:
    HALVES = 2  # The first layer is twice as wide as the kernel that computes it.
    SECOND_INPUTS = 257  # The first layer's units, and a 1 for the bias.

cdef struct LargeLayers:
    float first[HALVES][ALL_INPUTS * HIDDEN]
    float second[SECOND_INPUTS * HIDDEN]
    float outputs[RESULTS * HIDDEN]


cdef class LargeNetworks:
    cdef bytearray storage
    cdef LargeLayers* phases  # For a race, and for contact.

    cdef void evaluate(self, Board* board, float* chances) noexcept nogil
