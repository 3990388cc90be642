"""Ids that are unique without coordination, and short enough to read out to a friend."""

import hashlib

# No 0, 1, l or o, which are taken for each other.
_LETTERS = "23456789abcdefghijkmnpqrstuvwxyz"
_LENGTH = 12


def derive_id(*ingredients: object) -> str:
    """The same ingredients give the same id, which is how a resent request finds its table."""
    digest = hashlib.sha256(repr(ingredients).encode()).digest()
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:_LENGTH])
