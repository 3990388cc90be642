# The network's shape and number format, which its trainer shares.
cdef enum:
    FEATURES = 768  # Six kinds, of ours and of theirs, on each square.
    WIDTH = 256  # Hidden units for each side.
    STAGES = 8  # Sets of output weights, from the bare endgame to the full board.
    HIDDEN_ONE = 255  # What 1.0 is, as a whole number, in the hidden layer.
    OUTPUT_ONE = 64  # The same for an output weight.
    OUTPUT_SCALE = 300  # Hundredths of a pawn in an output of 1.0.


cdef inline int stage_of(int pieces) noexcept nogil:
    return (pieces - 1) >> 2
