from plyhall_ai.games.chess.nnue.architecture cimport WIDTH

cdef enum:
    STRIP = 64
    STRIP_PARTS = 8  # Of eight numbers each.
    BLOCK = 256

# One sample on its way through the network.
cdef struct Pass:
    float hidden[2 * WIDTH]
    short rows[2][47]  # Room to spare, so that the whole is a multiple of a cache line.
    int pieces

# Eight numbers that add as one. Left to itself, the compiler vectorises across rows instead.
cdef extern from *:
    """
    typedef float Lanes __attribute__((vector_size(32), aligned(4), may_alias));
    """
    ctypedef float Lanes


cdef inline void sum_rows(float* table, short* rows, int count, float* out) noexcept nogil:
    cdef Lanes sums[STRIP_PARTS]
    cdef int index, part
    for part in range(STRIP_PARTS):
        sums[part] = (<Lanes*>(table + STRIP * rows[0]))[part]
    for index in range(1, count):
        for part in range(STRIP_PARTS):
            sums[part] += (<Lanes*>(table + STRIP * rows[index]))[part]
    for part in range(STRIP_PARTS):
        (<Lanes*>out)[part] = sums[part]


cdef inline void add_to_rows(float* table, short* rows, int count, float* values) noexcept nogil:
    cdef Lanes held[STRIP_PARTS]
    cdef int index, part
    cdef Lanes* row
    for part in range(STRIP_PARTS):
        held[part] = (<Lanes*>values)[part]
    for index in range(count):
        row = <Lanes*>(table + STRIP * rows[index])
        for part in range(STRIP_PARTS):
            row[part] += held[part]
