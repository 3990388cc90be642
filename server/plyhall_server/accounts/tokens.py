"""Checks and hashes tokens and the secrets of links. Only their hashes are stored."""

import hashlib

from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.tokens import MIN_TOKEN_LENGTH


def hashed(secret: str) -> str:
    """A fast hash will do: tokens are long and random, unlike passwords."""
    return hashlib.sha256(secret.encode()).hexdigest()


def checked_hash(new_token: str) -> str:
    if len(new_token) < MIN_TOKEN_LENGTH:
        raise RequestError(
            ErrorCode.BAD_TOKEN, f"a new token needs {MIN_TOKEN_LENGTH} characters or more"
        )
    return hashed(new_token)
