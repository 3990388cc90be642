# Each side counts the points for itself, from 24 down to its home, so its point p is the other's
# 25 - p. A set of points has bit p for point p.
cdef enum:
    OFF = 0
    HOME = 6
    BAR = 25
    PLACES = 26
    CHECKERS = 15
    MAX_HOPS = 4
    MAX_PLAYS = 3060  # The ways to share four hops among fifteen checkers.

cdef struct Board:
    unsigned char own[PLACES]
    unsigned char other[PLACES]

# A hop moves one checker by one die.
cdef struct Play:
    Board after  # `own` is still the side that moved.
    unsigned char origins[MAX_HOPS]
    unsigned char targets[MAX_HOPS]
    int hops


cdef inline void turn_round(Board* board, Board* turned) noexcept nogil:
    turned.own = board.other
    turned.other = board.own


cdef inline int rearmost(const unsigned char* side) noexcept nogil:
    cdef int point = BAR
    while point and not side[point]:
        point -= 1
    return point


cdef inline bint in_contact(const Board* board) noexcept nogil:
    return rearmost(board.own) + rearmost(board.other) > BAR


cdef inline int stake(const unsigned char* side, bint contact) noexcept nogil:
    # The most that a side can still lose: a single game, a gammon or a backgammon.
    if side[OFF]:
        return 1
    return 3 if contact or rearmost(side) >= BAR - HOME else 2
