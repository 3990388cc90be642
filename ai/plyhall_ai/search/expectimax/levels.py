"""The levels of play. Those below full strength count nodes, so no machine makes them weaker."""

from typing import NamedTuple

from plyhall_protocol.types import FULL_STRENGTH


class Level(NamedTuple):
    depth: int | None
    nodes: int | None
    noise: float = 0
    """How far a move is commonly misjudged, as a share of the greatest utility."""


LEVELS = {
    1: Level(depth=1, nodes=5_000, noise=0.1),
    2: Level(depth=1, nodes=5_000, noise=0.055),
    3: Level(depth=1, nodes=5_000, noise=0.036),
    4: Level(depth=1, nodes=5_000, noise=0.024),
    5: Level(depth=2, nodes=10_000, noise=0.016),
    6: Level(depth=2, nodes=10_000, noise=0.009),
    7: Level(depth=None, nodes=20_000),
    FULL_STRENGTH: Level(depth=None, nodes=None),
}
