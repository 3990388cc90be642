# The test for insufficient material. It stands in a .pxd so that every caller inlines it.
from plyhall_games.builtin.chess.board cimport BISHOP, KING, KNIGHT, PAWN, QUEEN, Board
from plyhall_games.core.intrinsics cimport Bits, count_bits


cdef inline bint lacks_mating_material(Board* board, int side) noexcept nogil:
    # Whether the pieces on the board rule out a mate by `side`, even with the other's help.
    cdef Bits force = board.of_side[side] & ~board.of_kind[KING]
    cdef Bits knights = board.of_kind[KNIGHT], bishops = board.of_kind[BISHOP]
    cdef Bits royals = board.of_kind[KING] | board.of_kind[QUEEN]
    cdef Bits dark = 0xAA55AA55AA55AA55ULL
    if force & ~(knights | bishops):
        return False
    if force & knights:
        # A lone knight needs the king hemmed in, and a queen beside it would take the knight.
        return count_bits(force) == 1 and not board.of_side[side ^ 1] & ~royals
    if force:
        # Bishops of one colour need a blocker on the other colour that cannot step between.
        return (not bishops & dark or not bishops & ~dark) and not knights | board.of_kind[PAWN]
    return True
