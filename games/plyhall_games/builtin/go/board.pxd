# A Go board and its constant-time queries. make_move.py makes every change to it.
from plyhall_games.core.intrinsics cimport Bits, count_bits, hash64

cdef enum:
    MAX_SIZE = 19
    MAX_AREA = 361
    STRIDE = 20  # One column of edge lies between the end of a row and the start of the next.
    POINTS = 421

# EDGE has the bits of both colours, so it passes for a friend of either.
cdef enum:
    EMPTY = 0
    BLACK = 1
    WHITE = 2
    EDGE = 3

# A move is a point. These three are on the edge, where no stone can go.
cdef enum:
    PASS = 0
    ACCEPT = 1
    RESUME = 2

cdef struct Board:
    Bits key  # Of the stones alone.
    int size
    int mover
    int ko  # Where the mover may not recapture, or PASS.
    int last_move
    int move_before
    int empty_count
    int stone_lead  # Black's stones less White's.
    unsigned short colour[POINTS]
    unsigned short around[POINTS]  # The colour in each of the eight directions, in two bits.
    unsigned short chain[POINTS]  # The stone that stands for the chain; 0 where there is none.
    unsigned short next_stone[POINTS]  # A ring through each chain.
    unsigned short empties[MAX_AREA]
    unsigned short place_in_empties[POINTS]
    unsigned short chain_size[POINTS]
    Bits contacts[POINTS]  # For each chain, the sum of `contact` over its stones' empty sides.


cdef inline int point_at(int column, int row) noexcept nogil:
    # Row 0 is the lowest.
    return (row + 1) * STRIDE + column + 1


cdef inline int column_of(int point) noexcept nogil:
    return point % STRIDE - 1


cdef inline int row_of(int point) noexcept nogil:
    return point // STRIDE - 1


cdef inline int opponent(int colour) noexcept nogil:
    return colour ^ EDGE


cdef inline int sign_of(int colour) noexcept nogil:
    return (colour & BLACK) - (colour >> 1)


cdef inline int neighbour(int point, int direction) noexcept nogil:
    # 0 to 3 are the sides and 4 to 7 the diagonals; `direction ^ 3` is the opposite one.
    # The bytes are the steps -20, -1, 1, 20, -21, -19, 19 and 21.
    return point + <signed char>(0x1513EDEB1401FFECULL >> 8 * direction)


cdef inline bint is_stone(int colour) noexcept nogil:
    return <unsigned int>(colour - BLACK) <= 1


cdef inline Bits stone_key(int point, int colour) noexcept nogil:
    return hash64(4 * point + colour)


cdef inline Bits contact(int liberty) noexcept nogil:
    # Three sums in one word: a count, the points and their squares. A liberty that touches two
    # stones counts twice, which makes merging chains one addition, and still reveals an atari.
    return 1 | <Bits>liberty << 12 | <Bits>(liberty * liberty) << 32


cdef inline bint is_in_atari(const Board* board, int chain) noexcept nogil:
    # The mean of the squares is the square of the mean only if all the points are the same.
    cdef Bits sums = board.contacts[chain]
    cdef Bits points = sums >> 12 & 0xFFFFF
    return (sums & 0xFFF) * (sums >> 32) == points * points


cdef inline int last_liberty(const Board* board, int chain) noexcept nogil:
    cdef unsigned int sums = <unsigned int>board.contacts[chain]
    return (sums >> 12) // (sums & 0xFFF)


cdef inline int empty_sides(const Board* board, int point) noexcept nogil:
    cdef int around = board.around[point]
    return count_bits(~(around | around >> 1) & 0x55)


cdef inline bint is_enclosed_by(const Board* board, int point, int colour) noexcept nogil:
    return board.around[point] & 0x55 * colour == 0x55 * colour


cdef inline bint is_eye(const Board* board, int point, int colour) noexcept nogil:
    # An eye is false with two enemies on its diagonals, or with one if it is at the edge.
    if not is_enclosed_by(board, point, colour):
        return False
    cdef int diagonals = board.around[point] >> 8
    cdef int edges = diagonals & diagonals >> 1 & 0x55
    cdef int enemies = diagonals >> (opponent(colour) - 1) & 0x55 & ~edges
    return count_bits(enemies) + (edges != 0) < 2


cdef inline bint is_playable(const Board* board, int point) noexcept nogil:
    # For an empty point. It knows of suicide and the simple ko, but not of longer cycles.
    cdef int direction, side
    if empty_sides(board, point):
        return True
    if point == board.ko:
        return False
    for direction in range(4):
        side = neighbour(point, direction)
        if board.colour[side] != EDGE:
            if is_in_atari(board, board.chain[side]) != (board.colour[side] == board.mover):
                return True
    return False


cdef inline int area_owner(const Board* board, int point) noexcept nogil:
    # 1, 0 or -1. It is right only on a board that is played out, where a territory is one point.
    if board.colour[point] != EMPTY:
        return sign_of(board.colour[point])
    return is_enclosed_by(board, point, BLACK) - is_enclosed_by(board, point, WHITE)
