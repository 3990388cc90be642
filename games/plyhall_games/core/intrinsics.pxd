ctypedef unsigned long long Bits

cdef extern from "plyhall_games/core/intrinsics.h" nogil:
    int count_bits(Bits bits) noexcept
    int lowest_bit(Bits bits) noexcept  # `bits` must not be 0.
    void prefetch(const void* address) noexcept
    void prefer_huge_pages(void* start, size_t size) noexcept
    double monotonic_seconds() noexcept


cdef inline Bits bit(int index) noexcept nogil:
    # A plain `1 << index` would shift in 32 bits.
    return <Bits>1 << index


cdef inline Bits hash64(Bits bits) noexcept nogil:
    # A one-to-one mix (SplitMix64's) in which every input bit reaches every output bit.
    bits += 0x9E3779B97F4A7C15ULL
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL
    return bits ^ (bits >> 31)
