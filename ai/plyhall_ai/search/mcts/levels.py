"""The simulations allowed at each level. They are counted, so a slow machine plays no worse."""

from plyhall_protocol.types import FULL_STRENGTH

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
