# Compiled code checks no index, so every stack has a size that its users respect.
cdef enum:
    MAX_PLY = 128  # Moves made on one Position and not yet unmade.
    MAX_MOVES = 1024  # Legal moves in one position.
    NO_MOVE = -1  # A real move is never negative.

# How a position stands for the seat that would move next.
cdef enum:
    ONGOING = 0
    WON = 1
    LOST = 2
    DRAWN = 3
