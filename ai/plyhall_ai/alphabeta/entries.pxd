from plyhall_games.intrinsics cimport Bits

# How an entry's score relates to the true one. EXACT is both bounds at once.
cdef enum:
    AT_LEAST = 1
    AT_MOST = 2
    EXACT = 3

cdef struct Entry:
    Bits key
    int move
    short score
    unsigned char depth
    unsigned char flags  # The bound, then whether it is certain, then the age.

cdef struct Recollection:
    int move
    int score
    int depth
    int bound  # 0 if nothing is known.
    bint certain  # No estimate went into the score, so it holds at every depth.
