/* A 3x3 convolution and its gradients by Winograd's minimal filtering algorithm, F(5x5, 3x3).

   A tile of 5x5 outputs takes 49 products for each pair of channels, where a direct convolution
   takes 225. See Lavin and Gray, "Fast Algorithms for Convolutional Neural Networks" (2016).
   Planes are [board][row][column][channel], and channels come in multiples of 16. */
#include <stddef.h>

typedef float Vector __attribute__((vector_size(32), aligned(4)));

enum { OUT = 5, IN = 7, TERMS = IN * IN, LANES = 8, MAX_CHANNELS = 256 };
enum { ROWS = 6, CHUNK = 4 * ROWS }; /* So many tiles at a time stay in the cache. */

#define INLINE static inline __attribute__((always_inline))
#define EACH(index, count) _Pragma("GCC unroll 8") for (int index = 0; index < (count); index++)

/* For the points 0, 1, -1, 2, -2, 1/2 and infinity. winograd.py has the weights' matrix. */
static const float INPUT_MATRIX[IN][IN] = {
    {-2, 4, 2.5, -5, -0.5, 1, 0}, {0, 2, -2, -4.5, 0.5, 1, 0}, {0, -2, 6, -3.5, -1.5, 1, 0},
    {0, 1, -1.5, -2, 1.5, 1, 0},  {0, -1, 2.5, 0, -2.5, 1, 0}, {0, 4, 0, -5, 0, 1, 0},
    {0, -2, 4, 2.5, -5, -0.5, 1},
};
static const float OUTPUT_MATRIX[OUT][IN] = {
    {1, 1, 1, 1, 1, 1, 0},       {0, 1, -1, 2, -2, 0.5, 0},    {0, 1, 1, 4, 4, 0.25, 0},
    {0, 1, -1, 8, -8, 0.125, 0}, {0, 1, 1, 16, 16, 0.0625, 1},
};

static float zeros[MAX_CHANNELS], discarded[MAX_CHANNELS];
static _Alignas(64) float input_terms[CHUNK * TERMS * MAX_CHANNELS];
static _Alignas(64) float output_terms[CHUNK * TERMS * MAX_CHANNELS];

/* Multiplies a row or column of a tile by a constant matrix. Its zeros are compiled away. */
INLINE void transform_line(
    Vector *to, int to_width, const Vector *from, int from_width, const float (*matrix)[IN],
    int is_transposed
) {
    EACH(row, to_width) {
        to[row] = -(Vector){0}; /* Adding to -0 changes nothing, so that is compiled away too. */
        EACH(column, from_width) {
            const float factor = is_transposed ? matrix[column][row] : matrix[row][column];
            if (factor) to[row] += factor * from[column];
        }
    }
}

/* For each channel, multiplies a tile by the matrix from both sides. */
INLINE void transform(
    float **to, int to_width, float **from, int from_width, const float (*matrix)[IN],
    int is_transposed, int adds, int channels
) {
    for (int channel = 0; channel < channels; channel += LANES) {
        Vector halfway[IN][IN], line[IN], result[IN];
        for (int column = 0; column < from_width; column++) {
            EACH(row, from_width) line[row] = *(Vector *)(from[row * from_width + column] + channel);
            transform_line(result, to_width, line, from_width, matrix, is_transposed);
            EACH(row, to_width) halfway[row][column] = result[row];
        }
        for (int row = 0; row < to_width; row++) {
            transform_line(result, to_width, halfway[row], from_width, matrix, is_transposed);
            EACH(column, to_width) {
                Vector *target = (Vector *)(to[row * to_width + column] + channel);
                *target = adds ? *target + result[column] : result[column];
            }
        }
    }
}

static int tiles_across(int size) { return (size + OUT - 1) / OUT; }

/* Finds the points of a tile's inputs or outputs. Those off the board are given `outside`. */
INLINE void find_points(
    float **points, int width, float *planes, int tile, int size, int channels, float *outside
) {
    const int across = tiles_across(size), margin = (width - OUT) / 2;
    const int top = tile / across % across * OUT - margin, left = tile % across * OUT - margin;
    float *board = planes + (size_t)(tile / (across * across)) * size * size * channels;
    for (int row = top; row < top + width; row++)
        for (int column = left; column < left + width; column++) {
            const int is_inside = row >= 0 && row < size && column >= 0 && column < size;
            *points++ = is_inside ? board + (row * size + column) * channels : outside;
        }
}

/* Moves `count` tiles from the planes to their terms, or back. A width of IN means the inputs. */
INLINE void transform_tiles(
    float *terms, float *planes, int width, int to_terms, int first, int count, int size,
    int channels
) {
    float *points[TERMS], *places[TERMS];
    for (int tile = 0; tile < count; tile++) {
        find_points(points, width, planes, first + tile, size, channels, to_terms ? zeros : discarded);
        for (int term = 0; term < TERMS; term++) places[term] = terms + (tile * TERMS + term) * channels;
        const float (*matrix)[IN] = width == IN ? INPUT_MATRIX : OUTPUT_MATRIX;
        if (to_terms) transform(places, IN, points, width, matrix, width == OUT, 0, channels);
        else transform(points, width, places, IN, matrix, width == IN, width == IN, channels);
    }
}

typedef struct {
    float *start;
    int row_step, column_step;
} Matrix;

/* Works on ROWS rows at a time. The columns of `product` and `right` lie side by side. */
INLINE void multiply(
    Matrix product, Matrix left, Matrix right, int rows, int columns, int depth, int adds
) {
    for (int column = 0; column < columns; column += 2 * LANES)
        for (int top = 0; top < rows; top += ROWS) {
            Vector sums[ROWS][2] = {0};
            const float *factors = left.start + top * left.row_step, *others = right.start + column;
            for (int k = 0; k < depth; k++, factors += left.column_step, others += right.row_step)
                EACH(row, ROWS) EACH(part, 2)
                    sums[row][part] += factors[row * left.row_step] * ((Vector *)others)[part];
            EACH(row, ROWS) EACH(part, 2) {
                Vector *target = (Vector *)(product.start + (top + row) * product.row_step + column);
                target[part] = adds ? target[part] + sums[row][part] : sums[row][part];
            }
        }
}

/* One term of each tile in the chunk, as a row of channels. */
INLINE Matrix by_tile(float *terms, int term, int channels) {
    return (Matrix){terms + term * channels, TERMS * channels, 1};
}

INLINE Matrix weights_of(float *weights, int term, int rows, int columns) {
    return (Matrix){weights + term * rows * columns, columns, 1};
}

/* `weights` is [term][input][output]. */
void forward(
    float *target, float *source, float *weights, int boards, int size, int inputs, int outputs
) {
    const int tiles = boards * tiles_across(size) * tiles_across(size);
    for (int first = 0; first < tiles; first += CHUNK) {
        const int count = tiles - first < CHUNK ? tiles - first : CHUNK;
        transform_tiles(input_terms, source, IN, 1, first, count, size, inputs);
        for (int term = 0; term < TERMS; term++)
            multiply(
                by_tile(output_terms, term, outputs), by_tile(input_terms, term, inputs),
                weights_of(weights, term, inputs, outputs), count, outputs, inputs, 0
            );
        transform_tiles(output_terms, target, OUT, 0, first, count, size, outputs);
    }
}

/* Adds to both gradients, though that of the source may be NULL.
   `weights` and their gradient are [term][output][input], and `outputs` is a multiple of ROWS. */
void backward(
    float *source_gradient, float *weight_gradient, float *target_gradient, float *source,
    float *weights, int boards, int size, int inputs, int outputs
) {
    const int tiles = boards * tiles_across(size) * tiles_across(size);
    for (int first = 0; first < tiles; first += CHUNK) {
        const int count = tiles - first < CHUNK ? tiles - first : CHUNK;
        transform_tiles(input_terms, source, IN, 1, first, count, size, inputs);
        transform_tiles(output_terms, target_gradient, OUT, 1, first, count, size, outputs);
        for (int term = 0; term < TERMS; term++) {
            const Matrix by_output = {output_terms + term * outputs, 1, TERMS * outputs};
            multiply(
                weights_of(weight_gradient, term, outputs, inputs), by_output,
                by_tile(input_terms, term, inputs), outputs, inputs, count, 1
            );
            if (source_gradient)
                multiply(
                    by_tile(input_terms, term, inputs), by_tile(output_terms, term, outputs),
                    weights_of(weights, term, outputs, inputs), count, inputs, outputs, 0
                );
        }
        if (source_gradient)
            transform_tiles(input_terms, source_gradient, IN, 0, first, count, size, inputs);
    }
}
