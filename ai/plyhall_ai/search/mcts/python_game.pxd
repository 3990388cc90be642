from plyhall_ai.core.control cimport SearchControl
from plyhall_ai.search.mcts.rollout_policy cimport RolloutPolicy
from plyhall_ai.search.mcts.nodes cimport Node


cdef class _Position:
    cdef object state
    cdef int seat
    cdef list actions
    cdef dict successors


cdef class PythonGameRolloutPolicy(RolloutPolicy):
    cdef object game
    cdef object rng
    cdef list states
    cdef object uniform
    cdef object fast_playout
    cdef _Position root
    cdef _Position position
    cdef Py_ssize_t kept_positions
    cdef list labels  # For each seat, its actions' labels.
    cdef int label_count
    cdef dict proven
    cdef Py_ssize_t max_proven
    cdef int max_rollout_plies
    cdef double min_reward
    cdef double max_reward

    cdef list _actions(self)
    cdef void _init_children(self, Node* nodes) except *
    cdef void _play(self, int move) except *
    cdef int _below(self, int limit) except -1
    cdef bint _rollout(self, SearchControl control) except -1
    cdef int _label(self, int seat, object action) except -1
    cdef void _set_rewards(self, object utilities) except *
