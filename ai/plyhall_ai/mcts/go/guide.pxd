from plyhall_ai.mcts.guide cimport PlayoutGuide
from plyhall_games.go.board cimport POINTS, Board
from plyhall_games.go.position cimport GoPosition
from plyhall_games.intrinsics cimport Bits


cdef class GoGuide(PlayoutGuide):
    cdef GoPosition position
    cdef Board board
    cdef Bits dice
    cdef int passes
    cdef int passes_at_root
    cdef int moves[POINTS]
    cdef int move_count
