/* The network's inner loops. They are in C so that a processor with AVX2 can be given its own copy.
   No copy reorders its arithmetic, so all give the same answers. */
#ifndef PLYHALL_BACKGAMMON_KERNELS_H
#define PLYHALL_BACKGAMMON_KERNELS_H

#include <stdlib.h>

enum { HIDDEN = 128, RESULTS = 6, LANES = 8, REGISTERS = 8 };

#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
#define WIDE __attribute__((target_clones("avx2", "default"), unused))
#elif defined(__GNUC__)
#define WIDE __attribute__((unused))
#else
#define WIDE
#endif

/* Left to find these vectors by itself, GCC is ten times slower. */
#if defined(__GNUC__) || defined(__clang__)
typedef float Lanes __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));
#define add_scaled(sum, scale, floats) ((sum) += (scale) * *(const Lanes *)(floats))
#define add_products(sum, left, right) ((sum) += *(const Lanes *)(left) * *(const Lanes *)(right))
#define store(floats, sum) (*(Lanes *)(floats) = (sum))
#else
typedef float Lanes[LANES];
#define EACH_LANE for (int lane = 0; lane < LANES; lane++)
#define add_scaled(sum, scale, floats) EACH_LANE (sum)[lane] += (scale) * (floats)[lane]
#define add_products(sum, left, right) EACH_LANE (sum)[lane] += (left)[lane] * (right)[lane]
#define store(floats, sum) EACH_LANE (floats)[lane] = (sum)[lane]
#endif

/* The hidden layer: a weighted sum of a few rows, with what is negative cut off. */
WIDE static void activate(float *hidden, const float *weights, const int *rows,
                          const float *values, int count) {
    for (size_t start = 0; start < HIDDEN; start += REGISTERS * LANES) {
        Lanes sums[REGISTERS] = {0};
        for (int input = 0; input < count; input++) {
            const float *row = weights + (size_t)rows[input] * HIDDEN + start;
            for (size_t part = 0; part < REGISTERS; part++)
                add_scaled(sums[part], values[input], row + part * LANES);
        }
        for (size_t part = 0; part < REGISTERS; part++)
            store(hidden + start + part * LANES, sums[part]);
    }
    for (size_t unit = 0; unit < HIDDEN; unit++) hidden[unit] = hidden[unit] > 0 ? hidden[unit] : 0;
}

/* The output layer. */
WIDE static void combine(float *logits, const float *weights, const float *hidden) {
    Lanes sums[RESULTS] = {0};
    for (size_t unit = 0; unit < HIDDEN; unit += LANES)
        for (size_t result = 0; result < RESULTS; result++)
            add_products(sums[result], hidden + unit, weights + result * HIDDEN + unit);
    for (size_t result = 0; result < RESULTS; result++) {
        logits[result] = 0;
        for (size_t lane = 0; lane < LANES; lane++) logits[result] += sums[result][lane];
    }
}

#endif
