from plyhall_ai.search.mcts.nodes cimport Node


cdef class Proofs:
    cdef double* records
    cdef int seats
    cdef int count
    cdef int capacity

    cdef double* shares(self, int proof) noexcept nogil
    cdef int plies(self, int proof) noexcept nogil
    cdef int add(self, double* shares, int plies) noexcept nogil
    cdef Node* best_proven(self, Node* children, int count, int seat) noexcept nogil
    cdef int prove_choice(self, Node* children, int count, int seat) noexcept nogil
    cdef int prove_chance(self, Node* children, int count) noexcept nogil
