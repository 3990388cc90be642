# A table of proven bounds. An entry is one word: from the top, the position's whole key (49 bits,
# so no two are ever confused), the logarithm of the work that it saves (8), and its bound (7).
from plyhall_ai.games.connect4.tactics cimport Node, identity, mirrored
from plyhall_games.core.intrinsics cimport Bits

cdef enum:
    # Later than this, a position's mirror image is hardly ever reached as well.
    LAST_MIRRORED_PLY = 12
    KEY_SHIFT = 15
    WORK_SHIFT = 7
    IS_CEILING = 64
    SCORE_OFFSET = 32

cdef struct SolverTable:
    Bits* entries  # In pairs: the costliest proof seen, and the latest.
    Bits pairs


cdef inline Bits key_of(Node node) noexcept nogil:
    cdef Bits key = identity(node)
    return min(key, mirrored(key)) if node.plies <= LAST_MIRRORED_PLY else key


cdef inline Bits* pair_for(SolverTable table, Bits key) noexcept nogil:
    return table.entries + 2 * ((key * 0x9E3779B97F4A7C15ULL >> 32) * table.pairs >> 32)


cdef inline int probe(SolverTable table, Bits key, int target) noexcept nogil:
    # 1 if the mover is known to reach `target`, -1 if known not to, and otherwise 0.
    cdef Bits* pair = pair_for(table, key)
    cdef Bits entry = pair[0] if pair[0] >> KEY_SHIFT == key else pair[1]
    cdef int score = <int>(entry & (IS_CEILING - 1)) - SCORE_OFFSET
    if entry >> KEY_SHIFT != key:
        return 0
    return -<int>(score < target) if entry & IS_CEILING else score >= target


cdef inline void store(
    SolverTable table, Bits key, int target, bint reached, long long nodes
) noexcept nogil:
    cdef Bits* pair = pair_for(table, key)
    cdef Bits bound = target + SCORE_OFFSET if reached else target - 1 + SCORE_OFFSET + IS_CEILING
    cdef Bits work = 0
    while nodes >> work:
        work += 1
    if pair[0] >> KEY_SHIFT != key and work < (pair[0] >> WORK_SHIFT & 0xFF):
        pair += 1
    pair[0] = key << KEY_SHIFT | work << WORK_SHIFT | bound
