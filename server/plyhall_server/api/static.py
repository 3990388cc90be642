"""Serves the web client's static files."""

import functools
import gzip
import hashlib
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    # The browser then refuses to parse any string as markup, whatever a script asks.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",  # After an upgrade, old modules must not meet new ones.
    "Vary": "Accept-Encoding",
    "Connection": "close",
}


class _File(NamedTuple):
    """A file as it is sent."""

    plain: bytes
    gzipped: bytes
    etag: str


def page_response(request: Request, folder: Path, path: str) -> Response | None:
    """The response for one of the web client's files, or `None` if it has no such file."""
    location = _locations(folder).get(path)
    if location is None:
        return None
    file = _load(location)
    headers = Headers({**_HEADERS, "ETag": file.etag})
    if file.etag in ",".join(request.headers.get_all("If-None-Match")):
        return Response(HTTPStatus.NOT_MODIFIED, HTTPStatus.NOT_MODIFIED.phrase, headers)
    body = file.plain
    if "gzip" in ",".join(request.headers.get_all("Accept-Encoding")):
        body, headers["Content-Encoding"] = file.gzipped, "gzip"
    headers["Content-Type"] = f"{_MEDIA_TYPES[location.suffix]}; charset=utf-8"
    headers["Content-Length"] = str(len(body))
    return Response(HTTPStatus.OK, HTTPStatus.OK.phrase, headers, body)


@functools.cache
def _locations(folder: Path) -> dict[str, Path]:
    """Every file by its URL path, so that no request can name another on the disk."""
    locations = {
        f"/page/{file.relative_to(folder).as_posix()}": file
        for file in folder.rglob("*")
        if file.suffix in _MEDIA_TYPES
    }
    locations["/"] = locations.pop("/page/index.html")
    return locations


@functools.cache
def _load(location: Path) -> _File:
    plain = location.read_bytes()
    return _File(plain, gzip.compress(plain), f'W/"{hashlib.sha256(plain).hexdigest()[:16]}"')
