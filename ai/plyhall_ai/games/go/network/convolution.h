/* The network's convolution for each level of vector instructions. All give the same integers.

   Each level defines a few operations and then includes convolution_template.h. A `Sums` holds
   32-bit sums, and a `Pairs` two 16-bit numbers for each of them. */
#ifndef PLYHALL_GO_CONVOLUTION_H
#define PLYHALL_GO_CONVOLUTION_H

#include <stdint.h>

#include "plyhall_ai/core/simd.h"

enum { WEIGHT_BITS = 12, MAX_CHANNELS = 96, MAX_TILE = 8, TILE_VECTORS = 3 };

/* Planes hold all the channels of one point together, and zeros for the points off the board. */
typedef struct {
    const short *weights; /* For each pair of inputs, each output's two weights. */
    const int *biases;    /* In the scale of a sum. */
    int inputs, outputs;  /* Channels. `inputs` is even, and `outputs` a multiple of 48. */
    int width;            /* 1 or 3. */
    int adds_to_target;   /* For the second layer of a residual block. */
} Convolution;

/* Stores the layer's rectified outputs at each of `points`, whose rows are `stride` apart.
   `points` has MAX_TILE more entries after `count`, which are read but get no outputs. */
typedef void (*Convolve)(
    short *target, const short *source, const Convolution *layer, const int *points, int count,
    int stride
);

static inline int32_t pair_at(const short *address) {
    int32_t pair;
    memcpy(&pair, address, sizeof pair);
    return pair;
}

/* MSVC allows any intrinsic anywhere. */
#if defined(__GNUC__) || defined(__clang__)
#define WITH_INSTRUCTIONS(names) __attribute__((target(names)))
#define UNROLLED _Pragma("GCC unroll 8")
#else
#define WITH_INSTRUCTIONS(names)
#define UNROLLED
#endif

#define NAME convolve_scalar
#define TARGET
#define TILE 2
#define Sums uint32_t /* Unsigned, so that it wraps as the vectors do. */
#define Pairs const short *
#define load_sums(address) ((Sums)*(address))
#define store_sums(address, sums) (*(address) = (int32_t)(sums))
#define load_pairs(address) (address)
#define broadcast_pair(address) (address)
#define add_products(sums, a, b) ((sums) + (Sums)((a)[0] * (b)[0]) + (Sums)((a)[1] * (b)[1]))
#include "convolution_template.h"

#ifdef SIMD_X86
#include <immintrin.h>

#define NAME convolve_sse2
#define TARGET
#define TILE 3
#define Sums __m128i
#define Pairs __m128i
#define load_sums(address) _mm_loadu_si128((const Sums *)(address))
#define store_sums(address, sums) _mm_storeu_si128((Sums *)(address), sums)
#define load_pairs load_sums
#define broadcast_pair(address) _mm_set1_epi32(pair_at(address))
#define add_products(sums, a, b) _mm_add_epi32(sums, _mm_madd_epi16(a, b))
#include "convolution_template.h"

#define NAME convolve_avx2
#define TARGET WITH_INSTRUCTIONS("avx2")
#define TILE 3
#define Sums __m256i
#define Pairs __m256i
#define load_sums(address) _mm256_loadu_si256((const Sums *)(address))
#define store_sums(address, sums) _mm256_storeu_si256((Sums *)(address), sums)
#define load_pairs load_sums
#define broadcast_pair(address) _mm256_set1_epi32(pair_at(address))
#define add_products(sums, a, b) _mm256_add_epi32(sums, _mm256_madd_epi16(a, b))
#include "convolution_template.h"

#define NAME convolve_avx512
#define TARGET WITH_INSTRUCTIONS("avx512f,avx512bw")
#define TILE 7
#define Sums __m512i
#define Pairs __m512i
#define load_sums _mm512_loadu_si512
#define store_sums _mm512_storeu_si512
#define load_pairs load_sums
#define broadcast_pair(address) _mm512_set1_epi32(pair_at(address))
#define add_products(sums, a, b) _mm512_add_epi32(sums, _mm512_madd_epi16(a, b))
#include "convolution_template.h"
#endif

#ifdef SIMD_ARM
#include <arm_neon.h>

#define NAME convolve_neon
#define TARGET
#define TILE 7
#define Sums int32x4_t
#define Pairs int16x8_t
#define load_sums vld1q_s32
#define store_sums vst1q_s32
#define load_pairs vld1q_s16
#define broadcast_pair(address) vreinterpretq_s16_s32(vdupq_n_s32(pair_at(address)))
#define add_products(sums, a, b) \
    vaddq_s32(sums, vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b)))
#include "convolution_template.h"
#endif

static inline Convolve convolve_for(int simd_level) {
    switch (simd_level) {
#ifdef SIMD_X86
    case SIMD_SSE2: return convolve_sse2;
    case SIMD_AVX2: return convolve_avx2;
    case SIMD_AVX512: return convolve_avx512;
#endif
#ifdef SIMD_ARM
    case SIMD_NEON: return convolve_neon;
#endif
    default: return convolve_scalar;
    }
}

#endif
