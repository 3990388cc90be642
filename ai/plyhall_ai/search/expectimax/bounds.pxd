# Compiled code checks no index, so every stack has a size that its users respect.
cdef enum:
    MAX_HEIGHT = 64  # Moves made on one tree and not yet unmade.
    MAX_BRANCHES = 4096  # Moves from one state.

# Whose move it is, when it is not a seat's.
cdef enum:
    DICE = -1  # The same as `plyhall_games.core.game.CHANCE`.
    NOBODY = -2
