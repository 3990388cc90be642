"""The levels of play. Those below full strength count nodes, so no machine makes them weaker."""

from typing import NamedTuple

from plyhall_protocol.types import FULL_STRENGTH


class Level(NamedTuple):
    """How a level of play is weakened."""

    nodes: int | None
    noise: int = 0
    """The greatest error added to an evaluation, where 100 is about a pawn."""
    quiescence: bool = True
    """Without it, the AI leaves pieces to be taken, as a beginner does."""
    depth: int | None = None
    """A depth limit, because where moves are few even a handful of nodes would see every reply."""


LEVELS = {
    1: Level(nodes=40, noise=250, quiescence=False, depth=1),
    2: Level(nodes=200, noise=200),
    3: Level(nodes=800, noise=130),
    4: Level(nodes=3_000, noise=80),
    5: Level(nodes=12_000, noise=45),
    6: Level(nodes=35_000, noise=20),
    7: Level(nodes=100_000),
    FULL_STRENGTH: Level(nodes=None),
}
