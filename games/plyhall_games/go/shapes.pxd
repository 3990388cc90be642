cdef const unsigned char* good_shapes() noexcept nogil
