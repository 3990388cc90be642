# Squares run from a1 = 0 through h1 = 7 to h8 = 63.
from plyhall_games.core.intrinsics cimport Bits, lowest_bit

cdef enum:
    WHITE = 0
    BLACK = 1

cdef enum:
    EMPTY = 0
    PAWN = 1
    KNIGHT = 2
    BISHOP = 3
    ROOK = 4
    QUEEN = 5
    KING = 6

# A move's flavour. That of a promotion is the new piece, KNIGHT to QUEEN.
# The target of castling is where the king ends, on the g or the c file. In Chess960 the king or
# its rook may stand there already, so a piece on the target does not make the move a capture.
cdef enum:
    ORDINARY = 0
    CASTLING = 6
    EN_PASSANT = 7

# Sorts of move to generate. Noisy are captures and promotions, unless to less than a queen.
cdef enum:
    NOISY = 1
    QUIET = 2
    ALL_MOVES = 3

# Castling rights. Black's are White's shifted up by two.
cdef enum:
    KINGSIDE = 1
    QUEENSIDE = 2

cdef enum:
    # The fifty-move rule ends a game before any older position could come back.
    FIFTY_MOVES = 100

cdef struct Board:
    Bits of_kind[7]
    Bits of_side[2]
    Bits key
    Bits checkers
    unsigned char kind_at[64]
    int side
    unsigned char castling_rooks[4]  # Each right's rook square, in the order of the rights' bits.
    short is_chess960  # It decides only how castling is written.
    unsigned char castling
    unsigned char en_passant  # 0, unless the capture is legal: only then does it tell positions apart.
    int halfmoves  # Since the last capture or pawn move.
    int repeatable  # How many earlier positions could be this one again.
    int fullmove


cdef inline int new_move(int origin, int target, int move_type) noexcept nogil:
    return origin | target << 6 | move_type << 12


cdef inline int origin_of(int move) noexcept nogil:
    return move & 63


cdef inline int target_of(int move) noexcept nogil:
    return move >> 6 & 63


cdef inline int move_type_of(int move) noexcept nogil:
    return move >> 12


cdef inline bint is_promotion(int move) noexcept nogil:
    return KNIGHT <= move_type_of(move) <= QUEEN


cdef inline int castling_rook_origin(Board* board, int king_target) noexcept nogil:
    return board.castling_rooks[2 * (king_target >= 56) + (king_target & 7 == 2)]


cdef inline int castling_rook_target(int king_target) noexcept nogil:
    return king_target + 1 if king_target & 7 == 2 else king_target - 1


cdef inline Bits occupancy(Board* board) noexcept nogil:
    return board.of_side[WHITE] | board.of_side[BLACK]


cdef inline Bits pieces(Board* board, int side, int kind) noexcept nogil:
    return board.of_side[side] & board.of_kind[kind]


cdef inline int king_square(Board* board, int side) noexcept nogil:
    return lowest_bit(pieces(board, side, KING))


cdef inline Bits file_squares(int file) noexcept nogil:
    return 0x0101010101010101ULL << file


cdef inline Bits rank_squares(int side, int rank) noexcept nogil:
    # `rank` counts from 0 at the side's own edge.
    return 0xFFULL << 8 * (rank if side == WHITE else 7 - rank)


cdef inline int pawn_step(int side) noexcept nogil:
    return 8 if side == WHITE else -8


cdef inline Bits forward(Bits squares, int side) noexcept nogil:
    return squares << 8 if side == WHITE else squares >> 8


cdef inline Bits east(Bits squares) noexcept nogil:
    return (squares & ~file_squares(7)) << 1


cdef inline Bits west(Bits squares) noexcept nogil:
    return (squares & ~file_squares(0)) >> 1
