cdef extern from "plyhall_ai/guides/chess_network.h" nogil:
    void exchange_rows(short* sums, short** gained, short** lost, int count) noexcept
    int weighted_output(const short* sums, const short* weights) noexcept
    void portable_exchange(short* sums, const short* gained, const short* lost) noexcept
    int portable_output(const short* sums, const short* weights) noexcept
