from plyhall_ai.alphabeta.node cimport Node

cdef bint is_far_ahead(Node* node) noexcept nogil
cdef bint is_futile(Node* node, int index) noexcept nogil
cdef int late_reduction(Node* node, int index) noexcept nogil
