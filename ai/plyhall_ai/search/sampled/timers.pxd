from plyhall_games.core.intrinsics cimport Bits


cdef enum:
    MAX_TIMERS = 2048

cdef struct Timer:
    double left  # The delay that has yet to run.
    double rate  # How fast it runs in the present choice.
    Bits bits  # The state of its own stream of random numbers.
    long long simulation  # The one in which it was last used.
