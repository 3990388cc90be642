"""Keeps this version from misreading what a later one has stored."""

import contextlib
from collections.abc import Iterator

import msgspec

from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.version import VERSION


@contextlib.contextmanager
def reading(subject: str, *, stored_format: int, known_format: int) -> Iterator[None]:
    """Turns data from a later version into a `RequestError`: a later format, field or kind.

    A later version can thus add a field or a kind, and only the data that uses it is refused.
    """
    newer = f"a newer plyhall stored {subject}, and this server is {VERSION}; upgrade the server"
    if stored_format > known_format:
        raise RequestError(ErrorCode.VERSION, newer)
    try:
        yield
    except msgspec.ValidationError:
        raise RequestError(ErrorCode.VERSION, newer) from None
