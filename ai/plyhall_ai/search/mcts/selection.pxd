from plyhall_ai.search.mcts.rollout_policy cimport RolloutPolicy
from plyhall_ai.search.mcts.nodes cimport Node

cdef Node* most_urgent(Node* parent, Node* children, RolloutPolicy guide) noexcept nogil
cdef Node* most_overdue(Node* parent, Node* children) noexcept nogil
cdef Node* first_unproven(Node* parent, Node* children) noexcept nogil
cdef Node* most_visited(Node* parent, Node* children) noexcept nogil
