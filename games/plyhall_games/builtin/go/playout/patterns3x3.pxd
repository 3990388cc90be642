cdef unsigned char* pattern_table() noexcept nogil
