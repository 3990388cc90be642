/* The network's inner loop for each level of vector instructions. All give the same integers.

   Each level defines a few operations and then includes kernel_template.h. A `Units` holds 16-bit
   hidden units or weights, and a `Totals` half as many 32-bit sums. */
#ifndef PLYHALL_NNUE_KERNELS_H
#define PLYHALL_NNUE_KERNELS_H

#include <stdint.h>

#include "plyhall_ai/core/simd.h"

/* The rows of weights by which two accumulators differ. */
typedef struct {
    int added_count, removed_count;
    short *added[64], *removed[64];
} Changes;

/* Stores `source` with `changes` in `target`, which may be the same memory. Returns the sum of each
   unit, clipped to 0..`one` and squared, times its weight in `outputs`; 0 if that is NULL.

   `width` is a multiple of 256, `one` is at most 255, and `one` times any weight fits 16 bits. */
typedef long long (*Kernel)(
    short *target, const short *source, const Changes *changes, const short *outputs, int width,
    int one
);

#ifdef __GNUC__
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE inline
#endif

/* A test that emulates intrinsics defines this itself. MSVC allows any of them anywhere. */
#if !defined(INSTRUCTIONS) && (defined(__GNUC__) || defined(__clang__))
#define INSTRUCTIONS(names) __attribute__((target(names)))
#elif !defined(INSTRUCTIONS)
#define INSTRUCTIONS(names)
#endif

#define NAMED(name) name##_scalar
#define TARGET
#define Units short
#define Totals int32_t
#define load(address) (*(address))
#define store(address, units) (*(address) = (units))
#define broadcast(value) ((short)(value))
#define add(a, b) ((short)((a) + (b)))
#define subtract(a, b) ((short)((a) - (b)))
#define multiply(a, b) ((short)((a) * (b)))
#define clip(units, low, high) ((units) < (low) ? (low) : (units) > (high) ? (high) : (units))
#define no_totals() 0
#define add_products(totals, a, b) ((totals) + (a) * (b))
#include "kernel_template.h"

#ifdef SIMD_X86
#include <immintrin.h>

#define NAMED(name) name##_sse2
#define TARGET
#define Units __m128i
#define Totals __m128i
#define load(address) _mm_loadu_si128((const Units *)(address))
#define store(address, units) _mm_storeu_si128((Units *)(address), units)
#define broadcast _mm_set1_epi16
#define add _mm_add_epi16
#define subtract _mm_sub_epi16
#define multiply _mm_mullo_epi16
#define clip(units, low, high) _mm_min_epi16(_mm_max_epi16(units, low), high)
#define no_totals _mm_setzero_si128
#define add_products(totals, a, b) _mm_add_epi32(totals, _mm_madd_epi16(a, b))
#include "kernel_template.h"

#define NAMED(name) name##_avx2
#define TARGET INSTRUCTIONS("avx2")
#define Units __m256i
#define Totals __m256i
#define load(address) _mm256_loadu_si256((const Units *)(address))
#define store(address, units) _mm256_storeu_si256((Units *)(address), units)
#define broadcast _mm256_set1_epi16
#define add _mm256_add_epi16
#define subtract _mm256_sub_epi16
#define multiply _mm256_mullo_epi16
#define clip(units, low, high) _mm256_min_epi16(_mm256_max_epi16(units, low), high)
#define no_totals _mm256_setzero_si256
#define add_products(totals, a, b) _mm256_add_epi32(totals, _mm256_madd_epi16(a, b))
#include "kernel_template.h"

#define NAMED(name) name##_avx512
#define TARGET INSTRUCTIONS("avx512f,avx512bw")
#define Units __m512i
#define Totals __m512i
#define load _mm512_loadu_si512
#define store _mm512_storeu_si512
#define broadcast _mm512_set1_epi16
#define add _mm512_add_epi16
#define subtract _mm512_sub_epi16
#define multiply _mm512_mullo_epi16
#define clip(units, low, high) _mm512_min_epi16(_mm512_max_epi16(units, low), high)
#define no_totals _mm512_setzero_si512
#define add_products(totals, a, b) _mm512_add_epi32(totals, _mm512_madd_epi16(a, b))
#include "kernel_template.h"
#endif

#ifdef SIMD_ARM
#include <arm_neon.h>

#define NAMED(name) name##_neon
#define TARGET
#define Units int16x8_t
#define Totals int32x4_t
#define load vld1q_s16
#define store vst1q_s16
#define broadcast vdupq_n_s16
#define add vaddq_s16
#define subtract vsubq_s16
#define multiply vmulq_s16
#define clip(units, low, high) vminq_s16(vmaxq_s16(units, low), high)
#define no_totals() vdupq_n_s32(0)
#define add_products(totals, a, b) \
    vaddq_s32(totals, vmlal_high_s16(vmull_s16(vget_low_s16(a), vget_low_s16(b)), a, b))
#include "kernel_template.h"
#endif

static inline Kernel kernel_for(int simd_level) {
    switch (simd_level) {
#ifdef SIMD_X86
    case SIMD_SSE2: return kernel_sse2;
    case SIMD_AVX2: return kernel_avx2;
    case SIMD_AVX512: return kernel_avx512;
#endif
#ifdef SIMD_ARM
    case SIMD_NEON: return kernel_neon;
#endif
    default: return kernel_scalar;
    }
}

#endif
