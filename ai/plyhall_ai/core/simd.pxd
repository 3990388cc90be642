cdef extern from "plyhall_ai/core/simd.h" nogil:
    enum:
        SIMD_LEVELS

    const char* simd_name(int level) noexcept
    bint has_simd_level(int level) noexcept
    int chosen_simd_level() noexcept

cdef int simd_level() except -1
