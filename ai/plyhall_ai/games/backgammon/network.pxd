from plyhall_ai.games.backgammon.features cimport INPUTS, Features
from plyhall_games.builtin.backgammon.board cimport Board

cdef extern from "kernels.h" nogil:
    enum:
        HIDDEN
        RESULTS
    void activate(float* hidden, float* weights, int* rows, float* values, int count) noexcept
    void combine(float* logits, float* weights, float* hidden) noexcept

cdef struct Layers:
    float inputs[INPUTS * HIDDEN]
    float outputs[RESULTS * HIDDEN]


cdef class Network:
    cdef bytearray storage
    cdef Layers* phases  # For a race, and for contact.
    # What the latest `evaluate` worked out, which training needs.
    cdef Layers* layers
    cdef Features features
    cdef float hidden[HIDDEN]
    cdef float probabilities[RESULTS]  # Of losing 3, 2 and 1 points, and of winning 1, 2 and 3.

    cdef float evaluate(self, Board* board) noexcept nogil


cdef void softmax(float* logits, int max_loss, int max_win) noexcept nogil
