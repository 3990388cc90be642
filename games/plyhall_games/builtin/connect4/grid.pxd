# A column is 7 bits, bottom first. The seventh stays empty, so no line wraps into the next column.
from plyhall_games.core.intrinsics cimport Bits

cdef enum:
    COLUMNS = 7
    ROWS = 6
    CELLS = 42
    STRIDE = 7


cdef inline Bits bottom_row() noexcept nogil:
    return 0x40810204081ULL


cdef inline Bits all_cells() noexcept nogil:
    return bottom_row() * 0x3F


cdef inline Bits column_cells(int column) noexcept nogil:
    return <Bits>0x3F << (STRIDE * column)


cdef inline Bits landing_cells(Bits occupied) noexcept nogil:
    # Adding one at the bottom of a column carries up to its first empty cell.
    return (occupied + bottom_row()) & all_cells()


cdef inline Bits line_starts(Bits stones, int step) noexcept nogil:
    cdef Bits pairs = stones & (stones >> step)
    return pairs & (pairs >> 2 * step)


cdef inline bint has_line(Bits stones) noexcept nogil:
    return (
        line_starts(stones, 1)
        | line_starts(stones, STRIDE - 1)
        | line_starts(stones, STRIDE)
        | line_starts(stones, STRIDE + 1)
    ) != 0


cdef inline Bits completions(Bits stones, int step) noexcept nogil:
    cdef Bits two_before = (stones << step) & (stones << 2 * step)
    cdef Bits two_after = (stones >> step) & (stones >> 2 * step)
    return (
        two_before & ((stones << 3 * step) | (stones >> step))
        | two_after & ((stones >> 3 * step) | (stones << step))
    )


cdef inline Bits winning_cells(Bits stones, Bits occupied) noexcept nogil:
    # The empty cells, playable yet or not, that would give `stones` four in a row.
    return all_cells() & ~occupied & (
        (stones << 1) & (stones << 2) & (stones << 3)
        | completions(stones, STRIDE - 1)
        | completions(stones, STRIDE)
        | completions(stones, STRIDE + 1)
    )
