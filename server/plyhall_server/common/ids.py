"""Ids that are unique without coordination, and short enough to read out to a friend."""

import hashlib

# No 0, 1, l or o, which are easily confused.
_LETTERS = "23456789abcdefghijkmnpqrstuvwxyz"
_LENGTH = 12


def derive_id(*parts: object) -> str:
    """Hashes `parts` into an id. A resent request derives the same id, and so finds its table."""
    digest = hashlib.sha256(repr(parts).encode()).digest()
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:_LENGTH])


def tournament_id(name: str) -> str:
    """Names are unique on a server, whatever their letter case and spacing."""
    return derive_id("tournament", " ".join(name.split()).casefold())
