from plyhall_ai.search.mcts.rollout_policy cimport RolloutPolicy
from plyhall_games.builtin.go.board cimport POINTS, Board
from plyhall_games.builtin.go.position cimport GoPosition
from plyhall_games.core.intrinsics cimport Bits


cdef class GoRolloutPolicy(RolloutPolicy):
    cdef GoPosition position
    cdef Board board
    cdef Bits random_state
    cdef int passes
    cdef int passes_at_root
    cdef int moves[POINTS]
    cdef int move_count
