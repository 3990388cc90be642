cimport cython

from plyhall_ai.games.chess.nnue.kernels cimport Kernel


@cython.final
cdef class Network:
    cdef object weights  # Keeps the file mapped.
    cdef short* rows
    cdef short* biases
    cdef short* outputs
    cdef short* output_biases
    cdef int width
    cdef int king_buckets
    cdef unsigned char king_bucket_of[64]
    cdef int hidden_one
    cdef long long output_scale
    cdef long long output_divisor
    cdef Kernel kernel
