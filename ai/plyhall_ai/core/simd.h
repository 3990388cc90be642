/* The levels of vector instructions, and the choice between them at run time. */
#ifndef PLYHALL_SIMD_H
#define PLYHALL_SIMD_H

#include <stdlib.h>
#include <string.h>

/* Of those that one processor has, the later is the faster. */
enum { SIMD_SCALAR, SIMD_NEON, SIMD_SSE2, SIMD_AVX2, SIMD_AVX512, SIMD_LEVELS };

static inline const char *simd_name(int level) {
    static const char *const names[SIMD_LEVELS] = {"scalar", "neon", "sse2", "avx2", "avx512"};
    return names[level];
}

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define SIMD_X86
#elif defined(__aarch64__) || defined(_M_ARM64)
#define SIMD_ARM
#endif

#if defined(SIMD_X86) && defined(_MSC_VER)
#include <intrin.h>
#define read_cpuid(leaf, registers) __cpuidex(registers, leaf, 0)
#define saved_registers() ((unsigned)_xgetbv(0))
#elif defined(SIMD_X86)
#include <cpuid.h>
#define read_cpuid(leaf, r) __cpuid_count(leaf, 0, r[0], r[1], r[2], r[3])
static inline unsigned saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

#ifdef SIMD_X86
static inline int has_bits(unsigned flags, unsigned bits) { return (flags & bits) == bits; }

/* Our AVX2 level includes the bit instructions that came with it. Wide registers are usable only
   if the operating system saves them. */
static inline int best_simd_level(void) {
    enum { EAX, EBX, ECX };
    enum { OSXSAVE = 1 << 27, AVX = 1 << 28 };                                     /* Leaf 1. */
    enum { BMI1 = 1 << 3, AVX2 = 1 << 5, BMI2 = 1 << 8, F = 1 << 16, BW = 1 << 30 }; /* Leaf 7. */
    enum { LZCNT = 1 << 5 };                                              /* Leaf 0x80000001. */
    enum { YMM_SAVED = 0x06, ZMM_SAVED = 0xE6 };
    int leaves[4], basic[4], newer[4], extended[4];
    read_cpuid(0, leaves);
    read_cpuid(1, basic);
    if (leaves[EAX] < 7 || !has_bits(basic[ECX], OSXSAVE | AVX)) return SIMD_SSE2;
    read_cpuid(7, newer);
    read_cpuid(0x80000001, extended);
    unsigned saved = saved_registers();
    if (!has_bits(saved, YMM_SAVED) || !has_bits(newer[EBX], BMI1 | AVX2 | BMI2)
        || !has_bits(extended[ECX], LZCNT))
        return SIMD_SSE2;
    return has_bits(saved, ZMM_SAVED) && has_bits(newer[EBX], F | BW) ? SIMD_AVX512 : SIMD_AVX2;
}
#elif defined(SIMD_ARM)
static inline int best_simd_level(void) { return SIMD_NEON; }
#else
static inline int best_simd_level(void) { return SIMD_SCALAR; }
#endif

static inline int has_simd_level(int level) {
    int best = best_simd_level();
    return level == SIMD_SCALAR || level == best || (SIMD_SSE2 <= level && level < best);
}

/* The level that PLYHALL_SIMD names, or else the best. -1 if this processor has no such level. */
static inline int chosen_simd_level(void) {
    const char *forced = getenv("PLYHALL_SIMD");
    if (!forced || !*forced) return best_simd_level();
    for (int level = 0; level < SIMD_LEVELS; level++)
        if (!strcmp(forced, simd_name(level)) && has_simd_level(level)) return level;
    return -1;
}

#endif
