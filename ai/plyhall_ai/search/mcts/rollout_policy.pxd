from plyhall_ai.core.control cimport SearchControl
from plyhall_ai.search.mcts.nodes cimport MAX_SEATS, MAX_TRACE, Node


cdef class RolloutPolicy:
    cdef readonly int seats
    cdef double exploration  # UCB's constant.
    cdef double rave_fading  # One over the visits at which own rewards count as much as RAVE's.
    cdef int visits_to_expand
    cdef bint can_prove  # Whether the search checks for terminal states, and so finds proofs.

    cdef double rewards[MAX_SEATS]  # For each seat, after `rollout` or `check_terminal`.
    cdef int trace_length
    cdef int trace_labels[MAX_TRACE]
    cdef int trace_seats[MAX_TRACE]

    cdef int reset(self) except -1 nogil
    cdef int side_to_move(self) except -2 nogil
    cdef int count_moves(self) except -1 nogil
    cdef int init_children(self, Node* nodes) except -1 nogil
    cdef int play(self, int move) except -1 nogil
    cdef int rollout(self, SearchControl control) except -1 nogil
    cdef int check_terminal(self) except -1 nogil
    cdef int probe_proof(self) except -1 nogil
    cdef int store_proof(self, int depth, int proof) except -1 nogil
    cdef str move_text(self, int move)


cdef inline void add_to_trace(RolloutPolicy policy, int label, int seat) noexcept nogil:
    policy.trace_labels[policy.trace_length] = label
    policy.trace_seats[policy.trace_length] = seat
    policy.trace_length += 1
