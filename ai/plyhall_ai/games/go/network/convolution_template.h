/* A `Convolve`, in the operations that convolution.h defines for one level of vector instructions.

   It keeps the sums of TILE points and TILE_VECTORS vectors of outputs in registers, so that each
   weight and each input that it loads is used several times. */
TARGET static void NAME(
    short *target, const short *source, const Convolution *layer, const int *points, int count,
    int stride
) {
    enum { LANES = sizeof(Sums) / sizeof(int32_t), GROUP = TILE_VECTORS * LANES };
    const int inputs = layer->inputs, outputs = layer->outputs, width = layer->width;
    const short kept = layer->adds_to_target ? -1 : 0;
    int32_t totals[TILE][MAX_CHANNELS];

    for (int first = 0; first < count; first += TILE) {
        const short *corners[TILE];
        UNROLLED for (int point = 0; point < TILE; point++)
            corners[point] = source + (points[first + point] - width / 2 * (stride + 1)) * inputs;

        for (int group = 0; group < outputs; group += GROUP) {
            Sums sums[TILE][TILE_VECTORS];
            UNROLLED for (int point = 0; point < TILE; point++)
                UNROLLED for (int part = 0; part < TILE_VECTORS; part++)
                    sums[point][part] = load_sums(layer->biases + group + part * LANES);

            /* The inputs of three points in a row lie side by side. */
            const short *weights = layer->weights + 2 * group;
            for (int row = 0; row < width; row++) {
                const size_t start = (size_t)row * stride * inputs, end = start + width * inputs;
                for (size_t input = start; input < end; input += 2, weights += 2 * outputs) {
                    UNROLLED for (int point = 0; point < TILE; point++) {
                        Pairs pair = broadcast_pair(corners[point] + input);
                        UNROLLED for (int part = 0; part < TILE_VECTORS; part++)
                            sums[point][part] = add_products(
                                sums[point][part], pair, load_pairs(weights + 2 * part * LANES)
                            );
                    }
                }
            }
            UNROLLED for (int point = 0; point < TILE; point++)
                UNROLLED for (int part = 0; part < TILE_VECTORS; part++)
                    store_sums(totals[point] + group + part * LANES, sums[point][part]);
        }

        for (int point = 0; point < TILE && first + point < count; point++) {
            short *units = target + points[first + point] * outputs;
            for (int output = 0; output < outputs; output++) {
                int32_t unit = (totals[point][output] >> WEIGHT_BITS) + (units[output] & kept);
                unit = unit < 0 ? 0 : unit;
                units[output] = (short)(unit > INT16_MAX ? INT16_MAX : unit);
            }
        }
    }
}

#undef NAME
#undef TARGET
#undef TILE
#undef Sums
#undef Pairs
#undef load_sums
#undef store_sums
#undef load_pairs
#undef broadcast_pair
#undef add_products
