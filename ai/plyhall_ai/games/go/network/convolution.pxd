cdef extern from "plyhall_ai/games/go/network/convolution.h" nogil:
    enum:
        WEIGHT_BITS
        MAX_CHANNELS
        MAX_TILE

    ctypedef struct Convolution:
        const short* weights
        const int* biases
        int inputs
        int outputs
        int width
        int adds_to_target

    ctypedef void (*Convolve)(
        short* target,
        const short* source,
        const Convolution* layer,
        const int* points,
        int count,
        int stride,
    ) noexcept nogil

    Convolve convolve_for(int simd_level) noexcept
