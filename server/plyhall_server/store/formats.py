"""Keeps this version from misreading what a later one has stored."""

import contextlib
from collections.abc import Iterator

import msgspec

from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.version import VERSION


@contextlib.contextmanager
def reading(subject: str, *, stored_format: int, known_format: int) -> Iterator[None]:
    """Raises `RequestError` for a later format, and for a field or a kind that the block cannot decode.

    So a later version may add either without a new format: only what uses it is refused here.
    """
    newer = f"a newer plyhall stored {subject}, and this server is {VERSION}; upgrade the server"
    if stored_format > known_format:
        raise RequestError(ErrorCode.VERSION, newer)
    try:
        yield
    except msgspec.ValidationError:
        raise RequestError(ErrorCode.VERSION, newer) from None
