from plyhall_ai.search.alphabeta.node cimport Node

cdef bint is_far_ahead(Node* node, int outlook) noexcept nogil
cdef int pass_reduction(Node* node) noexcept nogil
cdef bint has_no_use_for_dull_moves(Node* node) noexcept nogil
cdef bint has_failed_too_often(Node* node, int standing) noexcept nogil
cdef int affordable_loss(Node* node, bint quiet) noexcept nogil
cdef int late_reduction(Node* node, int standing, bint threatens) noexcept nogil
