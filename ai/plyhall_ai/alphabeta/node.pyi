from cython import p_int

class Node:
    depth: int
    ply: int
    alpha: int
    beta: int
    moves: p_int
    principal: int
    threatened: int
    selective: int
    estimate: int
    best_move: int
