"""Which stones the AI takes for dead."""

from plyhall_games.builtin.go.game import Go


def dead_stones(game: Go, state: bytes) -> frozenset[str]:
    """The dead stones of this board, whatever the phase and the marks."""
    return game.position(state).first_marks()
