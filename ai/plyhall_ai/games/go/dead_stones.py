"""Which stones the AI takes for dead."""

from plyhall_ai.games.go.network.estimate import NetworkEstimate
from plyhall_games.builtin.go.game import Go


def dead_stones(game: Go, state: bytes) -> frozenset[str]:
    """The dead stones of this board, whatever the phase and the marks."""
    return NetworkEstimate(game, state).dead
