from libc.math cimport exp

from plyhall_ai.games.go.network.convolution cimport MAX_CHANNELS, MAX_TILE, Convolve
from plyhall_games.builtin.go.board cimport MAX_AREA, POINTS, Board

cdef enum:
    MAX_POOLED = 288  # Three figures for each channel.

# The network's opinion, for the side to move. The arrays are indexed by point.
cdef struct Prediction:
    float policy[POINTS]  # Logits, with that of the pass at PASS.
    float ownership[POINTS]  # From -1 to 1.
    float margin  # Its area less the other side's, at the end of the game.
    float spread  # The lead that multiplies the odds of winning by e.


cdef class Network:
    cdef bytearray memory
    cdef short* weights
    cdef short* next_layer
    cdef short* inputs
    cdef short* trunk
    cdef short* hidden
    cdef int size
    cdef int blocks
    cdef int channels
    cdef unsigned int pooling_blocks
    cdef bint scores_territory
    cdef int points[MAX_AREA + MAX_TILE]
    cdef Convolve kernel

    cdef void predict(self, Board* board, int symmetry, Prediction* prediction) noexcept nogil
    cdef void write_inputs(self, Board* board, int symmetry) noexcept nogil
    cdef void run_block(self, bint has_pooling) noexcept nogil
    cdef void convolve(
        self, short* target, short* source, int width, float* extra_biases
    ) noexcept nogil
    cdef void read_points(self, int symmetry, Prediction* prediction) noexcept nogil
    cdef void from_pool(self, short* planes, float* outputs) noexcept nogil
    cdef void dense(self, float* inputs, int input_count, float* outputs, int count) noexcept nogil


cdef inline float win_rate_of(float lead, float spread) noexcept nogil:
    # The spread is the teacher's. It is widened, since our lead is less exact than the teacher's.
    return 1 / (1 + exp(-lead / (1.4 * spread + 0.5)))
