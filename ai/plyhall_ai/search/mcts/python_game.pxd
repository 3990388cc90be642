from plyhall_ai.core.control cimport SearchControl
from plyhall_ai.search.mcts.rollout_policy cimport RolloutPolicy
from plyhall_ai.search.mcts.nodes cimport Node


cdef class PythonGameRolloutPolicy(RolloutPolicy):
    cdef object game
    cdef object rng
    cdef list states
    cdef list actions
    cdef dict labels
    cdef dict proven
    cdef Py_ssize_t max_proven
    cdef int max_rollout_plies
    cdef double min_reward
    cdef double max_reward

    cdef list _actions(self)
    cdef void _init_children(self, Node* nodes) except *
    cdef bint _rollout(self, SearchControl control) except -1
    cdef int _label(self, int seat, object action) except -1
    cdef void _set_rewards(self, object utilities) except *
