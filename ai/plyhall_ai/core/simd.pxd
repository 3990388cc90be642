cdef int simd_level() except -1
