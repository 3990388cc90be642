from plyhall_ai.core.control cimport SearchControl
from plyhall_ai.search.mcts.rollout_policy cimport RolloutPolicy
from plyhall_ai.search.mcts.nodes cimport Node


cdef class PythonGameRolloutPolicy(RolloutPolicy):
    cdef object game
    cdef object chooser
    cdef list states
    cdef list actions
    cdef dict labels
    cdef dict proven
    cdef Py_ssize_t most_proven
    cdef int longest_playout
    cdef double lowest_share
    cdef double highest_share

    cdef list _actions(self)
    cdef void _describe(self, Node* nodes) except *
    cdef bint _play_out(self, SearchControl budget) except -1
    cdef int _label(self, int seat, object action) except -1
    cdef void _set_shares(self, object utilities) except *
