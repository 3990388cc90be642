/* The `Kernel` of kernels.h, which includes this file once for each level. */

/* Each unit passes through a register once: it is loaded, changed, stored and weighed. */
TARGET static ALWAYS_INLINE long long NAMED(update)(
    short *target, const short *source, short *const *added, int added_count,
    short *const *removed, int removed_count, const short *outputs, int width, int one
) {
    enum {
        UNITS = sizeof(Units) / sizeof(short),
        TOTALS = sizeof(Totals) / sizeof(int32_t),
        REGISTERS = 4,
        /* A product is at most 255 * 32767, so each 32-bit total can take 256 of them. */
        MAX_SPAN = 256 * TOTALS,
    };
    const Units low = broadcast(0), high = broadcast((short)one);
    long long total = 0;
    for (int start = 0; start < width; start += MAX_SPAN) {
        const int end = start + MAX_SPAN < width ? start + MAX_SPAN : width;
        Totals totals = no_totals();
        for (intptr_t at = start; at < end; at += REGISTERS * UNITS) {
            Units units[REGISTERS];
            for (int i = 0; i < REGISTERS; i++) units[i] = load(source + at + i * UNITS);
            for (int row = 0; row < added_count; row++)
                for (int i = 0; i < REGISTERS; i++)
                    units[i] = add(units[i], load(added[row] + at + i * UNITS));
            for (int row = 0; row < removed_count; row++)
                for (int i = 0; i < REGISTERS; i++)
                    units[i] = subtract(units[i], load(removed[row] + at + i * UNITS));
            for (int i = 0; i < REGISTERS; i++) store(target + at + i * UNITS, units[i]);
            if (!outputs) continue;
            for (int i = 0; i < REGISTERS; i++) {
                /* The square would not fit 16 bits, so the weight is multiplied in first. */
                const Units clipped = clip(units[i], low, high);
                const Units weighted = multiply(clipped, load(outputs + at + i * UNITS));
                totals = add_products(totals, weighted, clipped);
            }
        }
        int32_t parts[TOTALS];
        memcpy(parts, &totals, sizeof parts);
        for (int i = 0; i < TOTALS; i++) total += parts[i];
    }
    return total;
}

/* A quiet move and a capture get copies of the loop in which the rows' addresses are registers. */
TARGET static long long NAMED(kernel)(
    short *target, const short *source, const Changes *changes, const short *outputs, int width,
    int one
) {
    if (outputs && changes->added_count == 1 && changes->removed_count == 1) {
        short *added = changes->added[0], *removed = changes->removed[0];
        return NAMED(update)(target, source, &added, 1, &removed, 1, outputs, width, one);
    }
    if (outputs && changes->added_count == 1 && changes->removed_count == 2) {
        short *added = changes->added[0];
        short *removed[] = {changes->removed[0], changes->removed[1]};
        return NAMED(update)(target, source, &added, 1, removed, 2, outputs, width, one);
    }
    return NAMED(update)(
        target, source, changes->added, changes->added_count, changes->removed,
        changes->removed_count, outputs, width, one
    );
}

#undef NAMED
#undef TARGET
#undef Units
#undef Totals
#undef load
#undef store
#undef broadcast
#undef add
#undef subtract
#undef multiply
#undef clip
#undef no_totals
#undef add_products
