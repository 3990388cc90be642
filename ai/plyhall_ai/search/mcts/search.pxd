from plyhall_ai.core.control cimport SearchControl
from plyhall_ai.search.mcts.rollout_policy cimport RolloutPolicy
from plyhall_ai.search.mcts.nodes cimport MAX_DEPTH, MAX_LABELS, Node
from plyhall_ai.search.mcts.proofs cimport ProofTable
from plyhall_ai.search.mcts.tree cimport MctsTree


cdef class MctsSearch:
    cdef RolloutPolicy policy
    cdef MctsTree tree
    cdef ProofTable proofs
    cdef SearchControl control
    cdef readonly int simulations
    cdef double root_total  # The sum of the mover's rewards in this search's simulations.
    cdef int steps_left
    cdef int depth  # Of the leaf that `path` leads to. The trace tells who chose at each node.
    cdef Node* path[MAX_DEPTH + 1]
    # For each label, one more than its first index in the part of the trace seen so far.
    cdef int first_played[MAX_LABELS]

    cdef int simulate(self) except -1 nogil
    cdef int depth_first_step(self) except -1 nogil
    cdef int descend(self, bint depth_first) except -1 nogil
    cdef int expand(self, Node* node) except -1 nogil
    cdef int look_for_proof(self, Node* node) except -1 nogil
    cdef int back_up_proofs(self) except -1 nogil
    cdef void backpropagate(self, double* rewards) noexcept nogil
    cdef void update_rave(self, Node* node, int depth, double reward) noexcept nogil
    cdef Node* best_child(self, Node* node, int seat) noexcept nogil
