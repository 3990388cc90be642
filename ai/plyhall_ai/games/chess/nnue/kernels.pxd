cdef extern from "plyhall_ai/games/chess/nnue/kernels.h" nogil:
    ctypedef struct Changes:
        int added_count
        int removed_count
        short* added[64]
        short* removed[64]

    ctypedef long long (*Kernel)(
        short* target,
        const short* source,
        const Changes* changes,
        const short* outputs,
        int width,
        int one,
    ) noexcept nogil

    Kernel kernel_for(int simd_level) noexcept
