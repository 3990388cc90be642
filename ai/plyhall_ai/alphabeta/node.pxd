# What the stages of searching one position share.
cdef struct Node:
    int depth
    int ply
    int alpha
    int beta
    int* moves  # The free end of the search's move stack.
    bint principal  # The window is open, so this node may lie on the best line.
    bint threatened
    bint selective  # Moves may be skipped here, and `estimate` is set.
    int estimate
    int best_move
