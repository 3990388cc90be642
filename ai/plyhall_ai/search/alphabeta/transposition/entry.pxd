from plyhall_games.core.intrinsics cimport Bits

# How an entry's score relates to the true one. EXACT is both bounds at once.
cdef enum:
    AT_LEAST = 1
    AT_MOST = 2
    EXACT = 3

cdef enum:
    NO_ESTIMATE = -31000

# Threads share entries without a lock. `seal` mixes the key with `facts`, so an entry that two
# threads each wrote half of matches no position.
cdef struct Entry:
    Bits seal  # 48 bits of the key, then the estimate.
    Bits facts  # From the low end: move 32 bits, score 16, depth 8, bound 2, certain 1, age 5.

cdef struct Recollection:
    int move
    int score
    int estimate
    int depth
    int bound  # 0 if nothing is known.
    bint certain  # No estimate went into the score, so it holds at every depth.


cdef inline int bound_of(int score, int alpha, int beta) noexcept nogil:
    if score >= beta:
        return AT_LEAST
    return AT_MOST if score <= alpha else EXACT


cdef inline bint is_outside(Recollection* known, int alpha, int beta) noexcept nogil:
    # Whether the score is known to lie beyond one end of the window.
    if known.bound & AT_LEAST and known.score >= beta:
        return True
    return known.bound & AT_MOST and known.score <= alpha
