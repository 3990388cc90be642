# The squares that the opponent attacks, for move ordering.
from plyhall_ai.search.alphabeta.move_scores cimport FROM_TO_SIZE
from plyhall_games.builtin.chess cimport attacks
from plyhall_games.builtin.chess cimport board as chess
from plyhall_games.builtin.chess.board cimport Board
from plyhall_games.core.intrinsics cimport Bits, lowest_bit

cdef struct Threats:
    Bits key  # Of the board that the rest belongs to.
    Bits attacked
    Bits by_lesser[7]  # For each kind of piece, the squares that a cheaper one attacks.


cdef inline void find_threats(Board* board, Threats* threats) noexcept nogil:
    cdef int them = board.side ^ 1
    cdef Bits attacked = attacks.pawn_attacks(chess.pieces(board, them, chess.PAWN), them)
    threats.by_lesser[chess.KNIGHT] = threats.by_lesser[chess.BISHOP] = attacked
    attacked |= _attacks_of(board, them, chess.KNIGHT) | _attacks_of(board, them, chess.BISHOP)
    threats.by_lesser[chess.ROOK] = attacked
    attacked |= _attacks_of(board, them, chess.ROOK)
    threats.by_lesser[chess.QUEEN] = attacked
    attacked |= _attacks_of(board, them, chess.QUEEN) | _attacks_of(board, them, chess.KING)
    threats.key, threats.attacked = board.key, attacked


cdef inline int threat_index(Threats* threats, int move) noexcept nogil:
    # A butterfly index that also tells whether the move leaves an attack, and whether it enters one.
    cdef int leaves = threats.attacked >> chess.origin_of(move) & 1
    cdef int enters = threats.attacked >> chess.target_of(move) & 1
    return (move & FROM_TO_SIZE - 1) + FROM_TO_SIZE * (2 * leaves + enters)


cdef inline Bits _attacks_of(Board* board, int side, int kind) noexcept nogil:
    cdef Bits attacked = 0, pieces = chess.pieces(board, side, kind)
    while pieces:
        attacked |= attacks.piece_attacks(kind, lowest_bit(pieces), chess.occupancy(board))
        pieces &= pieces - 1
    return attacked
