from plyhall_ai.search.mcts.nodes cimport Node


cdef class ProofTable:
    cdef double* records
    cdef int seats
    cdef int count
    cdef int capacity

    cdef double* rewards(self, int proof) noexcept nogil
    cdef int plies(self, int proof) noexcept nogil
    cdef int add(self, double* rewards, int plies) noexcept nogil
    cdef Node* best_proven(self, Node* children, int count, int seat) noexcept nogil
    cdef int prove_choice(self, Node* children, int count, int seat) noexcept nogil
    cdef int prove_chance(self, Node* children, int count) noexcept nogil
