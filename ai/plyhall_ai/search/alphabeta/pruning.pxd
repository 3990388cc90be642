from plyhall_ai.search.alphabeta.node cimport Node

cdef enum:
    PLY = 64  # A reduction is summed in fractions of a ply, and then rounded down.

cdef bint razoring(Node* node, int refined_eval) noexcept nogil
cdef bint reverse_futility(Node* node, int refined_eval) noexcept nogil
cdef int null_move_reduction(Node* node, int refined_eval) noexcept nogil
cdef int singular_extension(Node* node, int shortfall, int double_extensions) noexcept nogil
cdef bint should_skip_quiets(Node* node) noexcept nogil
cdef bint keeps_checks(Node* node) noexcept nogil
cdef bint history_prune(Node* node, int history_score) noexcept nogil
cdef int see_margin(Node* node, bint quiet, int history_score) noexcept nogil
cdef int lmr_reduction(
    Node* node, int history_score, bint gives_check, int child_cutoffs
) noexcept nogil
cdef int research_adjustment(Node* node, int score) noexcept nogil
