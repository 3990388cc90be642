"""The levels of play. Those below full strength count nodes, so no machine makes them weaker."""

from typing import NamedTuple

from plyhall_protocol.types import FULL_STRENGTH


class ExpectimaxLevel(NamedTuple):
    """The limits and the evaluation noise of one level."""

    depth: int | None
    nodes: int | None
    noise: float = 0
    """The standard deviation added to each move's value, as a fraction of the greatest utility."""


LEVELS = {
    1: ExpectimaxLevel(depth=1, nodes=5_000, noise=0.1),
    2: ExpectimaxLevel(depth=1, nodes=5_000, noise=0.055),
    3: ExpectimaxLevel(depth=1, nodes=5_000, noise=0.036),
    4: ExpectimaxLevel(depth=1, nodes=5_000, noise=0.024),
    5: ExpectimaxLevel(depth=2, nodes=10_000, noise=0.016),
    6: ExpectimaxLevel(depth=2, nodes=10_000, noise=0.009),
    7: ExpectimaxLevel(depth=None, nodes=20_000),
    FULL_STRENGTH: ExpectimaxLevel(depth=None, nodes=None),
}
