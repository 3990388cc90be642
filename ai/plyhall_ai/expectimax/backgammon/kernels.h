/* The network's inner loops. They are in C so that a processor with AVX2 can be given its own copy.
   Neither copy reorders or fuses arithmetic, so both give the same answers. */
#ifndef PLYHALL_BACKGAMMON_KERNELS_H
#define PLYHALL_BACKGAMMON_KERNELS_H

#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
#define WIDE __attribute__((target_clones("avx2", "default"), unused))
#else
#define WIDE
#endif

enum { HIDDEN = 128, RESULTS = 6, HALF = HIDDEN / 2, LANES = 8 };

/* The hidden layer: a weighted sum of a few rows, with what is negative cut off.
   Half of it at a time fits in the registers. */
WIDE static void activate(float *hidden, const float *weights, const int *rows,
                          const float *values, int count) {
    for (int start = 0; start < HIDDEN; start += HALF) {
        float sums[HALF] = {0};
        for (int input = 0; input < count; input++) {
            const float *row = weights + rows[input] * HIDDEN + start;
#pragma GCC unroll 64
            for (int unit = 0; unit < HALF; unit++) sums[unit] += values[input] * row[unit];
        }
        for (int unit = 0; unit < HALF; unit++) hidden[start + unit] = sums[unit] > 0 ? sums[unit] : 0;
    }
}

/* The output layer. Each lane keeps its own sum, as a compiler may not reorder one long sum. */
WIDE static void combine(float *logits, const float *weights, const float *hidden) {
    for (int result = 0; result < RESULTS; result++, weights += HIDDEN) {
        float sums[LANES] = {0};
        for (int unit = 0; unit < HIDDEN; unit += LANES)
#pragma GCC unroll 1
            for (int lane = 0; lane < LANES; lane++)
                sums[lane] += hidden[unit + lane] * weights[unit + lane];
        logits[result] = ((sums[0] + sums[4]) + (sums[1] + sums[5])) +
                         ((sums[2] + sums[6]) + (sums[3] + sums[7]));
    }
}

#endif
