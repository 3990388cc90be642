from plyhall_ai.search.sampled.timers cimport MAX_TIMERS, Timer
from plyhall_games.core.intrinsics cimport Bits


cdef class CommonRandomMoves:
    cdef object rng
    cdef dict numbers  # Each action's index in `timers`.
    cdef Bits seed
    cdef long long simulation
    cdef Timer timers[MAX_TIMERS]
    cdef Timer* running[MAX_TIMERS]

    cdef Timer* _timer_of(self, object action) except NULL
    cdef void _restart(self, Timer* timer) noexcept
