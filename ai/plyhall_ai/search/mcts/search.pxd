from plyhall_ai.core.control cimport SearchControl
from plyhall_ai.search.mcts.rollout_policy cimport RolloutPolicy
from plyhall_ai.search.mcts.nodes cimport MAX_DEPTH, MAX_LABELS, Node
from plyhall_ai.search.mcts.proofs cimport Proofs
from plyhall_ai.search.mcts.tree cimport Tree


cdef class Search:
    cdef RolloutPolicy guide
    cdef Tree tree
    cdef Proofs proofs
    cdef SearchControl budget
    cdef readonly int simulations
    cdef double root_total
    cdef int probes_left
    cdef int depth
    cdef Node* path[MAX_DEPTH + 1]
    cdef int first_played[MAX_LABELS]

    cdef int simulate(self) except -1 nogil
    cdef int probe(self) except -1 nogil
    cdef int descend(self, bint is_probe) except -1 nogil
    cdef int expand(self, Node* node) except -1 nogil
    cdef int look_for_proof(self, Node* node) except -1 nogil
    cdef int back_up_proofs(self) except -1 nogil
    cdef void back_up_results(self, double* shares) noexcept nogil
    cdef void credit_later_moves(self, Node* node, int depth, double share) noexcept nogil
    cdef Node* best_child(self, Node* node, int seat) noexcept nogil
