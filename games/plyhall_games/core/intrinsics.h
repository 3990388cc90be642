/* The few things that each compiler and system spells in its own way. */
#ifndef PLYHALL_INTRINSICS_H
#define PLYHALL_INTRINSICS_H

#if defined(__GNUC__) || defined(__clang__)
#define count_bits(bits) __builtin_popcountll(bits)
#define lowest_bit(bits) __builtin_ctzll(bits)
#define prefetch(address) __builtin_prefetch(address)
#else
static inline int count_bits(unsigned long long bits) {
    bits -= (bits >> 1) & 0x5555555555555555ULL;
    bits = (bits & 0x3333333333333333ULL) + ((bits >> 2) & 0x3333333333333333ULL);
    return (int)((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56);
}
static inline int lowest_bit(unsigned long long bits) { return count_bits(~bits & (bits - 1)); }
#define prefetch(address) ((void)0)
#endif

/* Only a hint. With small pages, most probes of a large table also miss the address cache. */
#ifdef __linux__
#include <stdint.h>
#include <sys/mman.h>
static inline void prefer_huge_pages(void *start, size_t bytes) {
    size_t skipped = -(uintptr_t)start % ((size_t)2 << 20);
    if (bytes > skipped) (void)madvise((char *)start + skipped, bytes - skipped, MADV_HUGEPAGE);
}
#else
#define prefer_huge_pages(start, bytes) ((void)0)
#endif

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
static inline double monotonic_seconds(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}
#else
#include <time.h>
static inline double monotonic_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif

#endif
