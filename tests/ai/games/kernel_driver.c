/* Checks the network's kernels against plain arithmetic, and prints each level that is right. */
#include <stdio.h>

#ifdef EMULATE_AVX512
#include <immintrin.h>
#include <simde/x86/avx512.h>
#define INSTRUCTIONS(names) __attribute__((target("avx2")))
#define __m512i simde__m512i
#define _mm512_loadu_si512 simde_mm512_loadu_si512
#define _mm512_storeu_si512 simde_mm512_storeu_si512
#define _mm512_setzero_si512 simde_mm512_setzero_si512
#define _mm512_set1_epi16 simde_mm512_set1_epi16
#define _mm512_add_epi16 simde_mm512_add_epi16
#define _mm512_add_epi32 simde_mm512_add_epi32
#define _mm512_sub_epi16 simde_mm512_sub_epi16
#define _mm512_mullo_epi16 simde_mm512_mullo_epi16
#define _mm512_madd_epi16 simde_mm512_madd_epi16
#define _mm512_min_epi16 simde_mm512_min_epi16
#define _mm512_max_epi16 simde_mm512_max_epi16
#endif

#include "plyhall_ai/games/chess/nnue/kernels.h"

enum { MAX_WIDTH = 2048, ROWS = 12 };
static short rows[ROWS][MAX_WIDTH], source[MAX_WIDTH], target[MAX_WIDTH], outputs[MAX_WIDTH];

static void fill(short *values, int low, int high) {
    for (int unit = 0; unit < MAX_WIDTH; unit++) values[unit] = low + rand() % (high - low + 1);
}

static int is_right(Kernel kernel, int width, int added, int removed, int weighs) {
    Changes changes = {added, removed};
    for (int row = 0; row < added; row++) changes.added[row] = rows[row];
    for (int row = 0; row < removed; row++) changes.removed[row] = rows[added + row];
    long long total = kernel(target, source, &changes, weighs ? outputs : NULL, width, 255);
    for (int unit = 0; unit < width; unit++) {
        int sum = source[unit];
        for (int row = 0; row < added + removed; row++)
            sum += row < added ? rows[row][unit] : -rows[row][unit];
        if (target[unit] != sum) return 0;
        int clipped = sum < 0 ? 0 : sum > 255 ? 255 : sum;
        total -= weighs * clipped * clipped * outputs[unit];
    }
    return total == 0;
}

static int is_always_right(Kernel kernel) {
    for (int row = 0; row < ROWS; row++) fill(rows[row], -200, 200);
    for (int width = 256; width <= MAX_WIDTH; width += 256) {
        fill(source, -300, 600);
        fill(outputs, -128, 128);
        for (int added = 0; added <= ROWS / 2; added++)
            for (int removed = 0; removed <= ROWS / 2; removed++)
                for (int weighs = 0; weighs <= 1; weighs++)
                    if (!is_right(kernel, width, added, removed, weighs)) return 0;
        fill(source, 9000, 9000);
        for (int weight = -128; weight <= 128; weight += 256) {
            fill(outputs, weight, weight);
            if (!is_right(kernel, width, 1, 1, 1)) return 0;
        }
    }
    return 1;
}

int main(void) {
    for (int level = 0; level < SIMD_LEVELS; level++) {
#ifdef EMULATE_AVX512
        if (level != SIMD_AVX512) continue;
#else
        if (!has_simd_level(level)) continue;
#endif
        if (level != SIMD_SCALAR && kernel_for(level) == kernel_for(SIMD_SCALAR)) return 1;
        if (!is_always_right(kernel_for(level))) return 1;
        puts(simd_name(level));
    }
    return 0;
}
