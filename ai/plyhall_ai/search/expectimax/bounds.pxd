# Compiled code checks no index, so every stack has a size that its users respect.
cdef enum:
    MAX_HEIGHT = 64  # Moves made on one position and not yet unmade.
    MAX_BRANCHES = 4096  # Moves from one state.

# Whose move it is, when it is not a seat's.
cdef enum:
    CHANCE_PLAYER = -1  # The same as `plyhall_games.core.game.CHANCE`.
    TERMINAL_PLAYER = -2
