from plyhall_games.core.intrinsics cimport Bits

cdef enum:
    RANK = 0
    FILE = 1
    DIAGONAL = 2
    ANTIDIAGONAL = 3

cdef struct Line:
    Bits blockers  # The squares on which a piece can shorten the slide.
    Bits gather  # Multiplying by this packs those squares into the top six bits.
    Bits squares
    Bits* slides  # What is attacked, on this line and on others like it, for each index.

cdef Line LINES[64][4]
cdef Bits SLIDES[16][64]  # By the place along the line, then by the blockers.
cdef Bits KNIGHT_ATTACKS[64]
cdef Bits KING_ATTACKS[64]
cdef Bits PAWN_ATTACKS[2][64]
cdef Bits BETWEEN[64][64]  # The squares strictly between two on one line.
cdef Bits RAY[64][64]  # From the first square, through the second, to the edge.
