# Ranks, from the last tried to the first. Quiet moves lie within QUIET_LIMIT of zero.
cdef enum:
    LOSING_CAPTURE = -1000000
    QUIET_LIMIT = 500000
    KILLER = 1000000
    CAPTURE = 2000000
    TABLE_MOVE = 3000000

cdef enum:
    HISTORY_SLOTS = 4096
    HISTORY_LIMIT = 16384
    SIGNATURES = 768  # A guide's `signature` is below this, which itself stands for a pass.
    VICTIMS = 8
    STRUCTURES = 16384


cdef inline void bring_best_forward(int* moves, int* ranks, int first, int count) noexcept nogil:
    # One step of a selection sort: a cutoff usually comes before the rest need sorting.
    cdef int index, best = first, top = ranks[first]
    for index in range(first + 1, count):
        best = index if ranks[index] > top else best
        top = max(top, ranks[index])
    moves[first], moves[best] = moves[best], moves[first]
    ranks[first], ranks[best] = ranks[best], ranks[first]


cdef inline void nudge(short* tally, int bonus) noexcept nogil:
    # A tally moves less as it nears the limit, so it stays bounded and old lessons fade.
    tally[0] += bonus - tally[0] * abs(bonus) // HISTORY_LIMIT
