cdef unsigned char* good_shapes() noexcept nogil
