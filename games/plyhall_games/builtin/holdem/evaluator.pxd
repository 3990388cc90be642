from plyhall_games.core.intrinsics cimport Bits

cdef enum:
    MAX_HANDS = 10

cdef struct Showdown:
    int hand_count
    Bits holes[MAX_HANDS]
    double shares[MAX_HANDS]
    int stub_size
    Bits stub[52]  # The cards that may still come.

cdef Bits card_set(cards) except? 0
