from plyhall_games.core.intrinsics cimport Bits, lowest_bit

# A position, turned so that the mover plays up the board, and its label.
cdef struct Sample:
    Bits occupied
    unsigned char pieces[16]  # A nibble for each occupied square: 2 * (kind - 1), plus 1 if theirs.
    int score  # Hundredths of a pawn, for the mover.
    int unused

cdef enum:
    OUR_KING = 10

cdef struct Army:
    int count
    int squares[32]
    int pieces[32]
    int kings[2]


cdef inline void unpack(const Sample* sample, Army* army) noexcept nogil:
    cdef Bits remaining = sample.occupied
    cdef int piece
    army.count = 0
    while remaining:
        piece = sample.pieces[army.count >> 1] >> 4 * (army.count & 1) & 15
        army.squares[army.count] = lowest_bit(remaining)
        army.pieces[army.count] = piece
        if piece >= OUR_KING:
            army.kings[piece & 1] = lowest_bit(remaining)
        army.count += 1
        remaining &= remaining - 1


cdef inline int orientation(Army* army, int side) noexcept nogil:
    # XOR a square with this to see it from `side`, mirrored so that its king is on the right.
    return 56 * side ^ 7 * (army.kings[side] & 7 < 4)
