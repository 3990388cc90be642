cdef enum:
    MAX_MOVES_SEARCHED = 32  # How many moves before a cutoff get a history penalty.

# The stages of the move picker. An _INIT stage generates the moves of the next.
cdef enum:
    TT_STAGE = 0
    NOISY_INIT = 1
    NOISY_STAGE = 2
    FIRST_KILLER_STAGE = 3
    SECOND_KILLER_STAGE = 4
    QUIET_INIT = 5
    QUIET_STAGE = 6
    ALL_MOVES_INIT = 7  # In place of the stages from the noisy to the quiet.
    ALL_MOVES_STAGE = 8

# The state of the search at one node.
cdef struct Node:
    int depth
    int ply
    int alpha
    int beta
    bint pv_node  # The window is open, so the node may be on the principal variation.
    bint cut_node
    bint in_check
    bint selective  # Moves may be pruned here, and `static_eval` is set.
    bint improving  # The static evaluation is higher than two plies ago.
    int static_eval
    int tt_move
    int extension  # Of the TT move.
    int excluded  # The move that a singular search leaves out.
    int best_move

    int stage
    bint tt_move_tried
    bint skips_quiets
    int* moves
    int* scores
    int count
    int next
    int* stack_top  # The free end of the search's move stack.
    int move_score  # Of the current move.
    int move_index  # Moves picked before the current one.
    int moves_searched[MAX_MOVES_SEARCHED]  # Moves that caused no cutoff.
    int searched_count
