from plyhall_ai.mcts.guide cimport PlayoutGuide
from plyhall_ai.mcts.nodes cimport Node

cdef Node* most_urgent(Node* parent, Node* children, PlayoutGuide guide) noexcept nogil
cdef Node* most_overdue(Node* parent, Node* children) noexcept nogil
cdef Node* first_unproven(Node* parent, Node* children) noexcept nogil
cdef Node* most_visited(Node* parent, Node* children) noexcept nogil
