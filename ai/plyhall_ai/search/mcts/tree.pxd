from plyhall_ai.search.mcts.nodes cimport Node


cdef class MctsTree:
    cdef Node* nodes
    cdef int capacity
    cdef readonly int used
    cdef readonly bint is_full

    cdef Node* add_children(self, Node* parent, int count) noexcept nogil
    cdef void compact(self, int min_visits) noexcept nogil
    cdef void _keep_children(self, int parent, int min_visits) noexcept nogil
