"""Which stones the AI takes for dead."""

from plyhall_ai.games.go.network.estimate import NetworkEstimate
from plyhall_games.builtin.go.game import Go
from plyhall_games.builtin.go.notation import point_names
from plyhall_games.builtin.go.regions import grid_of

_SURE_OWNERSHIP = 0.75


def dead_stones(game: Go, state: bytes) -> frozenset[str]:
    """The dead stones of this board, whatever the phase and the marks.

    Playouts decide a chain of which the network is unsure, since they judge capturing races better.
    They do not decide a lone stone, which they often let live in a wide territory.
    """
    position, names = game.position(state), point_names(game.size)
    estimate = NetworkEstimate(game, state)
    dead: list[str] = []
    for chain in grid_of(game.size).chains(position.setup().stones):
        stones = [names[point] for point in chain]
        trusts_network = len(stones) == 1 or abs(estimate.hold[stones[0]]) >= _SURE_OWNERSHIP
        if stones[0] in (estimate.dead if trusts_network else position.first_marks()):
            dead += stones
    return frozenset(dead)
