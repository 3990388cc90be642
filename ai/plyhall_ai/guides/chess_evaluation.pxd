from plyhall_games.chess.board cimport Board
from plyhall_games.intrinsics cimport Bits

# What one side's pieces attack, gathered while their mobility is counted.
cdef struct Reach:
    Bits by_kind[7]
    Bits anything
    int king_pressure

cdef int evaluate_board(Board* board) noexcept nogil
