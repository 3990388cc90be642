# Lookups in the attack tables. They stand in a .pxd so that every caller inlines them.
from plyhall_games.builtin.chess.attack_tables cimport (
    ANTIDIAGONAL, DIAGONAL, FILE, KING_ATTACKS, KNIGHT_ATTACKS, LINES, PAWN_ATTACKS, RANK, Line
)
from plyhall_games.builtin.chess.board cimport (
    BISHOP, BLACK, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE, Board, east, forward, pieces, west
)
from plyhall_games.core.intrinsics cimport Bits


cdef inline Bits slide(int square, int line, Bits occupied) noexcept nogil:
    cdef Line* known = &LINES[square][line]
    return known.slides[(occupied & known.blockers) * known.gather >> 58] & known.squares


cdef inline Bits rook_attacks(int square, Bits occupied) noexcept nogil:
    return slide(square, RANK, occupied) | slide(square, FILE, occupied)


cdef inline Bits bishop_attacks(int square, Bits occupied) noexcept nogil:
    return slide(square, DIAGONAL, occupied) | slide(square, ANTIDIAGONAL, occupied)


cdef inline Bits piece_attacks(int kind, int square, Bits occupied) noexcept nogil:
    if kind == KNIGHT:
        return KNIGHT_ATTACKS[square]
    if kind == BISHOP:
        return bishop_attacks(square, occupied)
    if kind == ROOK:
        return rook_attacks(square, occupied)
    if kind == QUEEN:
        return bishop_attacks(square, occupied) | rook_attacks(square, occupied)
    return KING_ATTACKS[square]


cdef inline Bits pawn_attacks(Bits pawns, int side) noexcept nogil:
    return forward(east(pawns) | west(pawns), side)


cdef inline Bits straight_sliders(Board* board) noexcept nogil:
    return board.of_kind[ROOK] | board.of_kind[QUEEN]


cdef inline Bits diagonal_sliders(Board* board) noexcept nogil:
    return board.of_kind[BISHOP] | board.of_kind[QUEEN]


cdef inline Bits attackers(Board* board, int square, Bits occupied) noexcept nogil:
    # Both sides' pieces that attack a square, were only `occupied` in the way.
    return (
        PAWN_ATTACKS[BLACK][square] & pieces(board, WHITE, PAWN)
        | PAWN_ATTACKS[WHITE][square] & pieces(board, BLACK, PAWN)
        | KNIGHT_ATTACKS[square] & board.of_kind[KNIGHT]
        | KING_ATTACKS[square] & board.of_kind[KING]
        | bishop_attacks(square, occupied) & diagonal_sliders(board)
        | rook_attacks(square, occupied) & straight_sliders(board)
    )
