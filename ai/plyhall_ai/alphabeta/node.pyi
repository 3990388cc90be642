from cython import p_int

MOVES_BLAMED: int
TABLE_STAGE: int
NOISY_STAGE_DUE: int
NOISY_STAGE: int
LAST_STAGE_DUE: int
LAST_STAGE: int

class Node:
    depth: int
    ply: int
    alpha: int
    beta: int
    principal: int
    expects_cutoff: int
    threatened: int
    selective: int
    improving: int
    estimate: int
    table_move: int
    extension: int
    excluded: int
    best_move: int
    stage: int
    table_move_tried: int
    skips_dull_moves: int
    moves: p_int
    ranks: p_int
    count: int
    next: int
    free: p_int
    rank: int
    seen: int
    failures: p_int
    failure_count: int
