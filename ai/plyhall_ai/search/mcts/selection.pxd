from plyhall_ai.search.mcts.rollout_policy cimport RolloutPolicy
from plyhall_ai.search.mcts.nodes cimport Node

cdef Node* select_by_ucb(Node* parent, Node* children, RolloutPolicy policy) noexcept nogil
cdef Node* select_outcome(Node* parent, Node* children) noexcept nogil
cdef Node* first_unproven(Node* parent, Node* children) noexcept nogil
cdef Node* most_visited(Node* parent, Node* children) noexcept nogil
