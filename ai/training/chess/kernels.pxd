# The inner loops of sparse_gradient.py, over one strip of the first layer.
cdef enum:
    STRIP = 64
    STRIP_PARTS = 8  # Of eight numbers each.

# The rows of the pieces, as one side sees them.
cdef struct Perspective:
    short rows[32]
    int count

# Eight numbers that add as one. Left to itself, the compiler vectorises across rows instead.
cdef extern from *:
    """
    typedef float Lanes __attribute__((vector_size(32), aligned(4), may_alias));
    """
    ctypedef float Lanes


cdef inline void sum_rows(float* table, Perspective* seen, float* out) noexcept nogil:
    cdef Lanes sums[STRIP_PARTS]
    cdef int index, part
    for part in range(STRIP_PARTS):
        sums[part] = (<Lanes*>(table + STRIP * seen.rows[0]))[part]
    for index in range(1, seen.count):
        for part in range(STRIP_PARTS):
            sums[part] += (<Lanes*>(table + STRIP * seen.rows[index]))[part]
    for part in range(STRIP_PARTS):
        (<Lanes*>out)[part] = sums[part]


cdef inline void add_to_rows(float* table, Perspective* seen, float* values) noexcept nogil:
    cdef Lanes held[STRIP_PARTS]
    cdef int index, part
    cdef Lanes* row
    for part in range(STRIP_PARTS):
        held[part] = (<Lanes*>values)[part]
    for index in range(seen.count):
        row = <Lanes*>(table + STRIP * seen.rows[index])
        for part in range(STRIP_PARTS):
            row[part] += held[part]
