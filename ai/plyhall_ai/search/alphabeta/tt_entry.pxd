from plyhall_games.core.intrinsics cimport Bits

# How an entry's score relates to the true one. EXACT is both bounds at once.
cdef enum:
    BOUND_LOWER = 1
    BOUND_UPPER = 2
    BOUND_EXACT = 3

cdef enum:
    NO_EVAL = -31000

# Threads share entries without a lock. The key is XORed with the data, so an entry that two
# threads each wrote half of matches no position.
cdef struct Entry:
    Bits key_xor_data  # 48 bits of the key, then the static evaluation.
    Bits data  # From the low end: move 32 bits, score 16, depth 8, bound 2, proven 1, age 5.

# An entry, unpacked.
cdef struct TTData:
    int move
    int score
    int static_eval
    int depth
    int bound  # 0 if nothing is known.
    bint proven  # The score is free of heuristics, so it holds at every depth.


cdef inline int bound_of(int score, int alpha, int beta) noexcept nogil:
    if score >= beta:
        return BOUND_LOWER
    return BOUND_UPPER if score <= alpha else BOUND_EXACT


cdef inline bint is_outside(TTData* tt_data, int alpha, int beta) noexcept nogil:
    # Whether the score is known to lie beyond one end of the window.
    if tt_data.bound & BOUND_LOWER and tt_data.score >= beta:
        return True
    return tt_data.bound & BOUND_UPPER and tt_data.score <= alpha
