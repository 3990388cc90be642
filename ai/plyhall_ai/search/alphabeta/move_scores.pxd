# Move ordering scores, lowest first. Quiet moves lie within QUIET_LIMIT of zero.
cdef enum:
    LOSING_CAPTURE = -1000000
    QUIET_LIMIT = 500000
    KILLER = 1000000
    CAPTURE = 2000000
    TT_MOVE = 3000000

cdef enum:
    FROM_TO_SIZE = 4096
    BUTTERFLY_SIZE = 16384  # Two more bits, with which a game may tell circumstances apart.
    HISTORY_LIMIT = 16384
    PIECE_TO_SIZE = 768  # Every `piece_to_index` is below this, which itself marks a null move.
    CAPTURED_KINDS = 8
    CORRECTION_SLOTS = 16384
    MAX_CORRECTION_KEYS = 3


cdef inline void pick_best(int* moves, int* scores, int first, int count) noexcept nogil:
    # One step of a selection sort: a cutoff usually comes before the rest need sorting.
    cdef int index, best = first, top = scores[first]
    for index in range(first + 1, count):
        best = index if scores[index] > top else best
        top = max(top, scores[index])
    moves[first], moves[best] = moves[best], moves[first]
    scores[first], scores[best] = scores[best], scores[first]


cdef inline void update_history(short* entry, int bonus) noexcept nogil:
    # History gravity: an entry moves less near the limit, so it stays bounded and old results fade.
    entry[0] += bonus - entry[0] * abs(bonus) // HISTORY_LIMIT
