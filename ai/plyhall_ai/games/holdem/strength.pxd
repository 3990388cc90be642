from plyhall_games.core.intrinsics cimport Bits

cdef enum:
    HAND_COUNT = 1326
    SLOTS = 2048  # A power of two, and more than the hands that one board allows.

cdef Bits HAND_BITS[HAND_COUNT]
