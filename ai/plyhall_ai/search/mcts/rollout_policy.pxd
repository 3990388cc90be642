from plyhall_ai.core.control cimport SearchControl
from plyhall_ai.search.mcts.nodes cimport MAX_SEATS, MAX_TRACE, Node


cdef class RolloutPolicy:
    cdef readonly int seats
    cdef double exploration
    cdef double rave_fading
    cdef int visits_to_expand
    cdef bint can_prove

    cdef double shares[MAX_SEATS]
    cdef int trace_length
    cdef int trace_labels[MAX_TRACE]
    cdef int trace_seats[MAX_TRACE]

    cdef int restart(self) except -1 nogil
    cdef int side_to_move(self) except -2 nogil
    cdef int count_moves(self) except -1 nogil
    cdef int describe_moves(self, Node* nodes) except -1 nogil
    cdef int play(self, int move) except -1 nogil
    cdef int play_out(self, SearchControl budget) except -1 nogil
    cdef int judge_end(self) except -1 nogil
    cdef int recall(self) except -1 nogil
    cdef int remember(self, int depth, int proof) except -1 nogil
    cdef str move_text(self, int move)


cdef inline void trace(RolloutPolicy guide, int label, int seat) noexcept nogil:
    guide.trace_labels[guide.trace_length] = label
    guide.trace_seats[guide.trace_length] = seat
    guide.trace_length += 1
