from plyhall_ai.games.holdem.betting cimport MAX_SEATS, STREETS
from plyhall_games.core.intrinsics cimport Bits

cdef struct Holding:
    int rank  # At the showdown.
    unsigned char classes[STREETS]

cdef struct Deal:
    Holding holdings[MAX_SEATS]
    float weight  # Corrects for a traverser's hand that was not drawn from its range.


cdef class Dealer:
    cdef Bits draws
    cdef Deal latest

    cdef Bits random_bits(self) noexcept
    cdef int below(self, int limit) noexcept
    cdef double uniform(self) noexcept
    cdef void deal(self, int seats, int traverser) noexcept
