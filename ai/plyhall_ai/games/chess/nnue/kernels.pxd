cdef extern from "plyhall_ai/games/chess/nnue/network.h" nogil:
    ctypedef struct Changes:
        int gained[65]
        int lost[65]

    int update(short* sums, short* rows, Changes* changes, int view, short* outputs) noexcept
    int portable_update(
        short* sums, short* rows, Changes* changes, int view, short* outputs
    ) noexcept
