# Numbers the positions with four pieces at most, each as the side to move sees it.
#
# An army is a set of 64 possible pieces: a man or a king on each square. Armies are numbered by
# size and then by the combinatorial number system. A few numbers are no position, such as those
# with two pieces on a square.
from plyhall_games.builtin.checkers.board cimport Board, number_of
from plyhall_games.core.intrinsics cimport Bits, bit, count_bits, lowest_bit

cdef enum:
    MAX_PIECES = 4
    UP_TO_ONE = 64  # How many armies have no more pieces than this.
    UP_TO_TWO = 2080
    UP_TO_THREE = 43744
    POSITIONS = 9659392


cdef inline Bits army_of(const Board* board, int side) noexcept nogil:
    cdef Bits pieces = board.of_side[side], army = 0
    cdef int square, seen
    while pieces:
        square = lowest_bit(pieces)
        pieces &= pieces - 1
        seen = 32 - number_of(square) if board.side else number_of(square) - 1
        army |= bit(seen + 32 * (board.kings >> square & 1))
    return army


cdef inline int number_of_army(Bits army) noexcept nogil:
    cdef int piece, number = lowest_bit(army)
    army &= army - 1
    if army:
        piece = lowest_bit(army)
        number += UP_TO_ONE + piece * (piece - 1) // 2
        army &= army - 1
    if army:
        piece = lowest_bit(army)
        number += UP_TO_TWO - UP_TO_ONE + piece * (piece - 1) * (piece - 2) // 6
    return number


cdef inline int first_index(int own) noexcept nogil:
    # The larger the mover's army, the fewer armies can face it.
    return (
        min(own, UP_TO_ONE) * UP_TO_THREE
        + max(0, min(own, UP_TO_TWO) - UP_TO_ONE) * UP_TO_TWO
        + max(0, own - UP_TO_TWO) * UP_TO_ONE
    )


cdef inline int index_of(const Board* board) noexcept nogil:
    # Each side must have a piece.
    cdef int own = number_of_army(army_of(board, board.side))
    return first_index(own) + number_of_army(army_of(board, board.side ^ 1))


cdef inline bint is_covered(const Board* board) noexcept nogil:
    cdef int pieces = count_bits(board.of_side[0] | board.of_side[1])
    return pieces <= MAX_PIECES and board.of_side[0] != 0 and board.of_side[1] != 0
