"""Login tokens, which a server or a client may generate."""

import secrets
from typing import Final

MIN_TOKEN_LENGTH: Final = 32


def new_token() -> str:
    """The prefix makes a leaked one easy to spot, and keeps it from looking like a flag."""
    return f"ply_{secrets.token_hex(24)}"
