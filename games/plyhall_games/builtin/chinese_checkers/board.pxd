from plyhall_games.core.intrinsics cimport Bits, bit, lowest_bit

cdef enum:
    HOLES = 121
    OFF_BOARD = 121  # One more hole, always full, which is the neighbour of every edge.
    DIRECTIONS = 6
    MAX_PLAYERS = 6
    MARBLES = 10
    PASS = 0  # A move is 128 * origin + target, and no other ends where it began.
    UNPLACED = -1

cdef struct Holes:
    Bits halves[2]

cdef struct Board:
    Holes marbles[MAX_PLAYERS]
    Bits key  # Of the marbles alone.
    unsigned char is_full[128]
    signed char places[8]  # From 0, for the seats that have finished or left.
    int seats
    int racing  # How many seats have no place yet.
    int mover
    int round


cdef inline bint holds(const Holes* holes, int hole) noexcept nogil:
    return holes.halves[hole >> 6] >> (hole & 63) & 1


cdef inline void toggle(Holes* holes, int hole) noexcept nogil:
    holes.halves[hole >> 6] ^= bit(hole & 63)


cdef inline bint is_empty(const Holes* holes) noexcept nogil:
    return not holes.halves[0] | holes.halves[1]


cdef inline int take_first(Holes* holes) noexcept nogil:
    cdef int half = holes.halves[0] == 0
    cdef int hole = 64 * half + lowest_bit(holes.halves[half])
    holes.halves[half] &= holes.halves[half] - 1
    return hole


cdef inline int new_move(int origin, int target) noexcept nogil:
    return origin << 7 | target


cdef inline int origin_of(int move) noexcept nogil:
    return move >> 7


cdef inline int target_of(int move) noexcept nogil:
    return move & 127
