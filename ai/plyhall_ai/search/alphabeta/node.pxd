cdef enum:
    MOVES_BLAMED = 32  # Of those that failed before a cutoff, how many lose standing for it.

# Which moves of a node are being handed out.
cdef enum:
    TABLE_STAGE = 0
    NOISY_STAGE_DUE = 1
    NOISY_STAGE = 2
    FIRST_KILLER_STAGE = 3
    SECOND_KILLER_STAGE = 4
    QUIET_STAGE_DUE = 5
    QUIET_STAGE = 6
    ONE_LIST_DUE = 7  # In place of the stages from the noisy to the quiet.
    ONE_LIST = 8

# What the stages of searching one position share.
cdef struct Node:
    int depth
    int ply
    int alpha
    int beta
    bint principal  # The window is open, so this node may lie on the best line.
    bint expects_cutoff
    bint threatened
    bint selective  # Moves may be skipped here, and `estimate` is set.
    bint improving  # The estimate is above the mover's last.
    int estimate
    int table_move
    int extension  # Of the table's move.
    int excluded  # A move to leave out.
    int best_move

    int stage
    bint table_move_tried
    bint skips_dull_moves
    int* moves
    int* ranks
    int count
    int next
    int* free  # The free end of the search's move stack.
    int rank  # Of the move in hand.
    int seen  # Moves handed out before it.
    int failures[MOVES_BLAMED]
    int failure_count
