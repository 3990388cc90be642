from plyhall_ai.core.scores cimport PROVEN
from plyhall_ai.search.alphabeta.parameters cimport Parameters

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
    Parameters* parameters
    int depth
    int ply
    int alpha
    int beta
    bint pv_node  # The window is open, so the node may be on the principal variation.
    bint tt_pv  # It is a PV node, or was one in an earlier search.
    bint cut_node
    bint in_check
    bint selective  # Moves may be pruned here, and `static_eval` is set.
    bint improving  # The static evaluation is higher than two plies ago.
    int static_eval
    int tt_move
    bint has_noisy_tt_move
    int extension  # Of the TT move.
    int excluded  # The move that a singular search leaves out.
    int best_move
    int best_score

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

# What the nodes of the current line need to know of one another.
cdef struct LineEntry:
    int static_eval  # -UNBOUNDED in check.
    int reduction  # Of the move that is being searched.
    int double_extensions  # From the root to here.
    int cutoffs  # At this ply, under the current grandparent.


cdef inline int softened(int score, int beta, int depth) noexcept nogil:
    # A fail high was only tested against beta, and a shallow search overstates the excess.
    if score >= PROVEN or beta <= -PROVEN:
        return score
    return beta + (score - beta) * depth // (depth + 1)
