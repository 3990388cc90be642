# Static exchange evaluation (SEE), checks and legality: tests of a move without making it. They are
# in a .pxd so that the evaluator inlines them.
from plyhall_games.builtin.chess cimport attack_tables as tables
from plyhall_games.builtin.chess cimport attacks
from plyhall_games.builtin.chess cimport board as chess
from plyhall_games.builtin.chess.board cimport Board
from plyhall_games.core.intrinsics cimport Bits, bit, lowest_bit

# How the mover could give check.
cdef struct Checks:
    Bits key  # Of the board that the rest belongs to.
    Bits from_squares[7]  # By kind.
    Bits screens  # Pieces that uncover a check by leaving their line to the king.
    Bits targets  # Every square on which a check could end.
    int king


cdef inline int worth(int kind) noexcept nogil:
    # Hundredths of a pawn. The bytes are tens: 0, 10, 32, 32, 50, 95 and, for a king, 255.
    return 10 * (0xFF5F3220200A00ULL >> 8 * kind & 255)


cdef inline int piece_and_target(Board* board, int move) noexcept nogil:
    cdef int piece = 6 * board.side + board.kind_at[chess.origin_of(move)] - 1
    return 64 * piece + chess.target_of(move)


cdef inline int material_won(Board* board, int move) noexcept nogil:
    # Castling wins nothing, although in Chess960 the mover's king or rook may be on its target.
    if chess.move_type_of(move) >= chess.CASTLING:
        return worth(chess.PAWN) * (chess.move_type_of(move) == chess.EN_PASSANT)
    cdef int won = worth(board.kind_at[chess.target_of(move)])
    return won + (worth(chess.QUEEN) - worth(chess.PAWN)) * (chess.move_type_of(move) == chess.QUEEN)


cdef inline bint loses_exchange(Board* board, int move, int margin) noexcept nogil:
    # Static exchange evaluation: both sides take on one square, cheapest piece first. Either
    # stops when it is satisfied: the mover with a loss within the margin, the other with more.
    cdef int target = chess.target_of(move)
    cdef int exposed = board.kind_at[chess.origin_of(move)]
    cdef int balance = worth(board.kind_at[target]) + margin
    if chess.move_type_of(move) or balance >= worth(exposed):
        return False
    cdef Bits takers, occupied = chess.occupancy(board) ^ bit(chess.origin_of(move))
    cdef int side = board.side ^ 1
    while (balance < 0) == (side == board.side):
        takers = attacks.attackers(board, target, occupied) & occupied & board.of_side[side]
        if not takers:
            break
        balance += worth(exposed) if side == board.side else -worth(exposed)
        exposed = chess.PAWN
        while not takers & board.of_kind[exposed]:
            exposed += 1
        occupied ^= bit(lowest_bit(takers & board.of_kind[exposed]))
        side ^= 1
    return balance < 0


cdef inline void find_checks(Board* board, Checks* checks) noexcept nogil:
    cdef int king = chess.king_square(board, board.side ^ 1)
    cdef Bits occupied = chess.occupancy(board)
    cdef Bits diagonal = attacks.bishop_attacks(king, occupied)
    cdef Bits straight = attacks.rook_attacks(king, occupied)
    checks.key, checks.king = board.key, king
    checks.from_squares[chess.PAWN] = tables.PAWN_ATTACKS[board.side ^ 1][king]
    checks.from_squares[chess.KNIGHT] = tables.KNIGHT_ATTACKS[king]
    checks.from_squares[chess.BISHOP] = diagonal
    checks.from_squares[chess.ROOK] = straight
    checks.from_squares[chess.QUEEN] = diagonal | straight
    checks.from_squares[chess.KING] = checks.screens = 0
    occupied &= ~((diagonal | straight) & board.of_side[board.side])
    cdef Bits snipers = board.of_side[board.side] & (
        attacks.bishop_attacks(king, occupied) & attacks.diagonal_sliders(board)
        | attacks.rook_attacks(king, occupied) & attacks.straight_sliders(board)
    )
    while snipers:
        checks.screens |= tables.BETWEEN[king][lowest_bit(snipers)]
        snipers &= snipers - 1
    checks.targets = diagonal | straight | tables.KNIGHT_ATTACKS[king]
    if checks.screens:
        checks.targets = ~board.of_side[board.side]


cdef inline bint gives_check(Board* board, Checks* checks, int move) noexcept nogil:
    # It overlooks the rare check by castling, promoting or taking en passant.
    cdef int origin = chess.origin_of(move)
    cdef Bits target = bit(chess.target_of(move))
    if checks.from_squares[board.kind_at[origin]] & target:
        return True
    return checks.screens & bit(origin) and not tables.RAY[checks.king][origin] & target


cdef inline bint is_legal_ordinary_move(Board* board, int move) noexcept nogil:
    cdef int origin = chess.origin_of(move), target = chess.target_of(move)
    cdef Bits ours = board.of_side[board.side], theirs = board.of_side[board.side ^ 1]
    if not ours & bit(origin):
        return False
    if not _reach(board, origin) & ~ours & bit(target):
        return False
    cdef int king = chess.king_square(board, board.side)
    cdef Bits occupied = (ours | theirs) ^ bit(origin) | bit(target)
    king = target if origin == king else king
    return not attacks.attackers(board, king, occupied) & theirs & ~bit(target)


cdef inline Bits _reach(Board* board, int origin) noexcept nogil:
    cdef int us = board.side
    cdef Bits occupied = chess.occupancy(board)
    if board.kind_at[origin] != chess.PAWN:
        return attacks.piece_attacks(board.kind_at[origin], origin, occupied)
    cdef Bits targets = chess.forward(bit(origin), us) & ~occupied
    targets |= chess.forward(targets & chess.rank_squares(us, 2), us) & ~occupied
    targets |= tables.PAWN_ATTACKS[us][origin] & board.of_side[us ^ 1]
    return targets & ~chess.rank_squares(us, 7)
