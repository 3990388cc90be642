# A score is for the seat to move, and fits 16 bits. A function that returns one declares
# `except -32000`, a value that no score has, so that a Python exception can pass through.
cdef enum:
    MAX_EVAL = 20000  # No evaluation is further from zero.
    PROVEN = 29000  # A score beyond this is a forced result.
    WIN = 30000  # Less the plies that it takes, so that shorter wins are better.
    UNBOUNDED = 31000
