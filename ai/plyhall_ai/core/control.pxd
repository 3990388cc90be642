cdef class SearchControl:
    cdef readonly long long nodes
    cdef readonly bint exhausted
    cdef long long node_limit
    cdef long long next_poll
    cdef int poll_interval
    cdef double started
    cdef double deadline
    cdef bint stop_requested

    cdef void poll(self) noexcept nogil
