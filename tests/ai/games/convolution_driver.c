/* Checks the Go network's convolution against plain sums, and prints each level that is right. */
#include <stdio.h>

#include "plyhall_ai/games/go/network/convolution.h"

enum { STRIDE = 5, POINTS = 26, COUNT = 11, INPUTS = 32, CELLS = POINTS * MAX_CHANNELS };
static const int points[COUNT + MAX_TILE] = {6,  7,  8, 9, 11, 12, 13, 14, 16, 17,
                                             18, 19, 6, 6, 6,  6,  6,  6,  6};
static short source[CELLS], target[CELLS], expected[CELLS], weights[9 * INPUTS * MAX_CHANNELS];
static int biases[MAX_CHANNELS];

static void fill(short *values, int count, int low, int high) {
    for (int index = 0; index < count; index++) values[index] = low + rand() % (high - low + 1);
}

static short unit_at(const Convolution *layer, int point, int output) {
    int sum = biases[output], width = layer->width;
    for (int index = 0; index < width * width * INPUTS; index++) {
        int tap = index / INPUTS;
        int neighbour = point + (tap / width - width / 2) * STRIDE + tap % width - width / 2;
        int weight = weights[(index / 2 * layer->outputs + output) * 2 + index % 2];
        sum += weight * source[neighbour * INPUTS + index % INPUTS];
    }
    sum = (sum >> WEIGHT_BITS) + layer->adds_to_target * target[point * layer->outputs + output];
    return sum < 0 ? 0 : sum > 32767 ? 32767 : sum;
}

static int is_right(Convolve convolve, Convolution layer) {
    fill(source, CELLS, 0, 2000);
    fill(target, CELLS, 0, 32767);
    fill(weights, 9 * INPUTS * MAX_CHANNELS, -3000, 3000);
    for (int output = 0; output < MAX_CHANNELS; output++) biases[output] = rand() % 99999 - 49999;
    memcpy(expected, target, sizeof target);
    for (int index = 0; index < COUNT; index++)
        for (int output = 0; output < layer.outputs; output++)
            expected[points[index] * layer.outputs + output] = unit_at(&layer, points[index], output);
    convolve(target, source, &layer, points, COUNT, STRIDE);
    return !memcmp(expected, target, sizeof target);
}

int main(void) {
    for (int level = 0; level < SIMD_LEVELS; level++) {
        if (!has_simd_level(level)) continue;
        for (int kind = 0; kind < 8; kind++) {
            Convolution layer = {weights, biases, INPUTS, kind & 1 ? 96 : 48, kind & 2 ? 3 : 1, kind / 4};
            if (!is_right(convolve_for(level), layer)) return 1;
        }
        puts(simd_name(level));
    }
    return 0;
}
