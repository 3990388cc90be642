/* The network's inner loops. They are compiled twice where the platform can choose at run time:
   for AVX2, and for any processor. Being whole-number sums, both give the same answers. */
#ifndef PLYHALL_CHESS_NETWORK_H
#define PLYHALL_CHESS_NETWORK_H

#define NETWORK_WIDTH 256
#define NETWORK_HIDDEN_ONE 255

#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
#define VECTORISED __attribute__((target_clones("avx2", "default"), unused))
#define INLINED inline __attribute__((always_inline))
#else
#define VECTORISED inline
#define INLINED inline
#endif

/* The features that have come and gone, as White sees them. Each list ends with -1: given a count,
   gcc would fuse the loops over two rows and then fail to vectorise them. */
typedef struct {
    int gained[65], lost[65];
} Changes;

/* Each hidden unit is clipped and squared. It meets its weight first, to stay within 16 bits. */
static INLINED int weigh(const short *sums, const short *weights) {
    int total = 0;
    for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
        short clipped = sums[unit] < 0 ? 0 : sums[unit];
        clipped = clipped > NETWORK_HIDDEN_ONE ? NETWORK_HIDDEN_ONE : clipped;
        total += (short)(clipped * weights[unit]) * clipped;
    }
    return total;
}

/* Brings one side's sums up to date, and weighs them. `view` turns a feature into that side's. */
static INLINED int portable_update(
    short *__restrict sums, const short *rows, const Changes *changes, int view,
    const short *outputs
) {
    for (const int *feature = changes->gained; *feature >= 0; feature++) {
        const short *__restrict row = rows + NETWORK_WIDTH * (*feature ^ view);
        for (int unit = 0; unit < NETWORK_WIDTH; unit++) sums[unit] += row[unit];
    }
    for (const int *feature = changes->lost; *feature >= 0; feature++) {
        const short *__restrict row = rows + NETWORK_WIDTH * (*feature ^ view);
        for (int unit = 0; unit < NETWORK_WIDTH; unit++) sums[unit] -= row[unit];
    }
    return weigh(sums, outputs);
}

static VECTORISED int update(
    short *__restrict sums, const short *rows, const Changes *changes, int view,
    const short *outputs
) {
    return portable_update(sums, rows, changes, view, outputs);
}

#endif
