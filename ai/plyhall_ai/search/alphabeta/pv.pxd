# A principal variation (PV) is an array of moves, ended by NO_MOVE.
from plyhall_games.core.bounds cimport NO_MOVE
from plyhall_games.core.position cimport Position


cdef inline void update_pv(int* line, int move, const int* rest) noexcept nogil:
    cdef int length = 0
    line[0] = move
    while line[length] != NO_MOVE:
        line[length + 1] = rest[length]
        length += 1


cdef inline list pv_texts(Position position, const int* line):
    cdef list texts = []
    while line[len(texts)] != NO_MOVE:
        texts.append(position.move_text(line[len(texts)]))
        position.make(line[len(texts) - 1])
    for _ in texts:
        position.unmake()
    return texts
