# What can be said of a position without searching it. Bit layouts are those of `grid.pxd`.
from plyhall_games.builtin.connect4 cimport grid
from plyhall_games.core.intrinsics cimport Bits, lowest_bit

cdef enum:
    NO_CEILING = 99

cdef struct Node:
    Bits stones  # The mover's.
    Bits occupied
    Bits dangers  # The empty cells that would give the other seat four.
    int plies


cdef inline Node after(Node node, Bits stone) noexcept nogil:
    cdef Node child
    child.stones = node.stones ^ node.occupied
    child.occupied = node.occupied | stone
    child.dangers = grid.winning_cells(node.stones | stone, child.occupied)
    child.plies = node.plies + 1
    return child


cdef inline Bits safe_cells(Node node) noexcept nogil:
    # The moves that do not let the other seat win at once.
    cdef Bits landing = grid.landing_cells(node.occupied)
    cdef Bits forced = landing & node.dangers
    if forced & (forced - 1):
        return 0
    return (forced if forced else landing) & ~(node.dangers >> 1)


cdef inline Bits identity(Node node) noexcept nogil:
    # Within a column, this sum tells both the height and whose each stone is. It is never 0.
    return node.stones + node.occupied + grid.bottom_row()


cdef inline Bits mirrored(Bits bits) noexcept nogil:
    cdef Bits image = 0
    cdef int column
    for column in range(grid.COLUMNS):
        image = image << grid.STRIDE | bits >> grid.STRIDE * column & 0x7F
    return image


cdef inline Bits odd_rows() noexcept nogil:
    # Rows are counted from 1, as players count them.
    return grid.bottom_row() * 0b010101


cdef inline Bits even_rows() noexcept nogil:
    return grid.bottom_row() * 0b101010


cdef inline Bits cells_below(Bits marks) noexcept nogil:
    # In each column, the cells under its lowest mark, or all of them if it has none.
    marks |= grid.bottom_row() << grid.ROWS
    return (marks - grid.bottom_row()) & ~marks


cdef inline bint outruns(Node node, Bits conceded) noexcept nogil:
    # Whether the mover could make four if the other seat were sure of the `conceded` cells.
    cdef Bits reachable = cells_below(node.dangers & conceded)
    return grid.has_line(node.stones | reachable & ~node.occupied & ~conceded)


cdef inline int follow_up_ceiling(Node node) noexcept nogil:
    # The most that the mover can score if each move is answered on top of it, which gives the
    # other seat the even rows (Victor Allis's "claimeven"). Columns with an odd number of empty
    # cells are answered in one another; the mover is allowed the first cell of each.
    cdef Bits landing = grid.landing_cells(node.occupied)
    cdef Bits later = grid.all_cells() & ~node.occupied & ~landing
    cdef Bits threats, column
    if node.plies & 1 == 0:
        if outruns(node, later & even_rows()):
            return NO_CEILING
        return -1 if grid.has_line(node.stones ^ node.occupied | later & even_rows()) else 0
    # One odd column is left over. The first seat can follow there too if it wins on the way up.
    threats = node.dangers & odd_rows() & ~cells_below(landing & even_rows())
    while threats:
        column = grid.column_cells(lowest_bit(threats) // grid.STRIDE)
        if not outruns(node, later & (even_rows() ^ column)):
            return -1
        threats &= ~column
    return NO_CEILING
