"""The simulations allowed at each level. They are counted, so a slow machine plays no worse."""

from plyhall_protocol.types import FULL_STRENGTH

FIRST_ROUND_SIMULATIONS = 16
SIMULATIONS = {
    1: 4,
    2: 25,
    3: 80,
    4: 250,
    5: 750,
    6: 2_000,
    7: 6_000,
    FULL_STRENGTH: 2**28,  # A node counts its visits in 32 bits.
}


def simulations_in(rounds: int) -> int:
    """The simulations done in all by the end of that round. Each round is reported as a depth."""
    return FIRST_ROUND_SIMULATIONS << rounds - 1
