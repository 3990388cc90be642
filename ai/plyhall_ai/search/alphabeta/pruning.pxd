from plyhall_ai.search.alphabeta.node cimport Node

cdef bint reverse_futility(Node* node, int refined_eval) noexcept nogil
cdef int null_move_reduction(Node* node) noexcept nogil
cdef bint should_skip_quiets(Node* node) noexcept nogil
cdef bint history_prune(Node* node, int history_score) noexcept nogil
cdef int see_margin(Node* node, bint quiet) noexcept nogil
cdef int lmr_reduction(Node* node, int history_score, bint gives_check) noexcept nogil
