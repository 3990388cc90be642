/* The network's two inner loops. Each is compiled twice where the platform can choose at run time:
   for AVX2, and for any processor. Being whole-number sums, both give the same answers. */
#ifndef PLYHALL_CHESS_NETWORK_H
#define PLYHALL_CHESS_NETWORK_H

#define NETWORK_WIDTH 256
#define NETWORK_HIDDEN_ONE 255

#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
#define VECTORISED __attribute__((target_clones("avx2", "default"), unused))
#else
#define VECTORISED inline
#endif

static inline void portable_exchange(
    short *__restrict sums, const short *__restrict gained, const short *__restrict lost
) {
    for (int unit = 0; unit < NETWORK_WIDTH; unit++) sums[unit] += gained[unit] - lost[unit];
}

/* Each hidden unit is clipped and squared. It meets its weight first, to stay within 16 bits. */
static inline int portable_output(const short *sums, const short *weights) {
    int total = 0;
    for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
        short clipped = sums[unit] < 0 ? 0 : sums[unit];
        clipped = clipped > NETWORK_HIDDEN_ONE ? NETWORK_HIDDEN_ONE : clipped;
        total += (short)(clipped * weights[unit]) * clipped;
    }
    return total;
}

static VECTORISED void exchange_rows(short *sums, short **gained, short **lost, int count) {
    for (int index = 0; index < count; index++) portable_exchange(sums, gained[index], lost[index]);
}

static VECTORISED int weighted_output(const short *sums, const short *weights) {
    return portable_output(sums, weights);
}

#endif
