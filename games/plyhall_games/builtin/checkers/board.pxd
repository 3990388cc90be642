# The 32 dark squares are bits in their usual order, with an unused bit after every eighth. That
# makes each diagonal step a shift by 4 or 5 from any square, and no step wraps round an edge.
from plyhall_games.core.intrinsics cimport Bits, bit, hash64

cdef enum:
    BLACK = 0
    WHITE = 1
    SQUARE_BITS = 35
    FORTY_MOVES = 80  # Plies.

# A move is its origin (6 bits), the direction of each hop (2 bits each, and no piece can jump
# more than nine times), and the number of pieces that it takes.
cdef enum:
    PATH_SHIFT = 6
    JUMPS_SHIFT = 24

cdef struct Board:
    Bits of_side[2]
    Bits kings
    int side
    int quiet_plies  # Since a capture or a man's move.


cdef inline Bits all_squares() noexcept nogil:
    return 0x7FBFDFEFFULL


cdef inline Bits crowning_row(int side) noexcept nogil:
    return 0xFULL if side else 0x780000000ULL


cdef inline int bit_of(int number) noexcept nogil:
    return number - 1 + (number - 1) // 8


cdef inline int number_of(int square) noexcept nogil:
    return square + 1 - square // 9


cdef inline Bits empty_squares(const Board* board) noexcept nogil:
    return all_squares() & ~(board.of_side[BLACK] | board.of_side[WHITE])


cdef inline Bits shifted(Bits squares, int direction) noexcept nogil:
    # Black's men go in directions 0 and 1, and White's in 2 and 3. `direction ^ 2` is the way back.
    return squares >> (2 + direction) if direction & 2 else squares << (4 + direction)


cdef inline Bits able_to_go(const Board* board, int side, int direction) noexcept nogil:
    return board.of_side[side] if direction >> 1 == side else board.of_side[side] & board.kings


cdef inline Bits steppers(const Board* board, int side, int direction) noexcept nogil:
    return able_to_go(board, side, direction) & shifted(empty_squares(board), direction ^ 2)


cdef inline Bits jumpers(const Board* board, int side) noexcept nogil:
    cdef Bits victims, found = 0
    cdef int direction
    for direction in range(4):
        victims = board.of_side[side ^ 1] & shifted(empty_squares(board), direction ^ 2)
        found |= able_to_go(board, side, direction) & shifted(victims, direction ^ 2)
    return found


cdef inline bint can_step(const Board* board, int side) noexcept nogil:
    return (
        steppers(board, side, 0)
        | steppers(board, side, 1)
        | steppers(board, side, 2)
        | steppers(board, side, 3)
    ) != 0


cdef inline int origin_of(int move) noexcept nogil:
    return move & 63


cdef inline int direction_of(int move, int hop) noexcept nogil:
    return move >> (PATH_SHIFT + 2 * hop) & 3


cdef inline int jumps_of(int move) noexcept nogil:
    return move >> JUMPS_SHIFT


cdef inline int with_jump(int move, int direction) noexcept nogil:
    return move + (direction << (PATH_SHIFT + 2 * jumps_of(move))) + (1 << JUMPS_SHIFT)


cdef inline void apply_move(Board* board, int move) noexcept nogil:
    cdef Bits origin = bit(origin_of(move)), target = origin, taken = 0
    cdef bint is_king = board.kings & origin != 0
    cdef int hop
    if not jumps_of(move):
        target = shifted(origin, direction_of(move, 0))
    for hop in range(jumps_of(move)):
        target = shifted(target, direction_of(move, hop))
        taken |= target
        target = shifted(target, direction_of(move, hop))
    board.of_side[board.side] ^= origin ^ target  # A king may jump in a ring, and end where it began.
    board.of_side[board.side ^ 1] ^= taken
    board.kings &= ~(origin | taken)
    board.kings |= target if is_king else target & crowning_row(board.side)
    board.quiet_plies = board.quiet_plies + 1 if is_king and not taken else 0
    board.side ^= 1


cdef inline Bits key_of(const Board* board) noexcept nogil:
    return hash64(
        board.of_side[BLACK] * 0xD6E8FEB86659FD93ULL
        + board.of_side[WHITE] * 0xA0761D6478BD642FULL
        + board.kings * 0xE7037ED1A0B428DBULL
        + board.side
    )
