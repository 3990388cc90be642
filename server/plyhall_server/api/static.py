"""Serves the web client's static files."""

import functools
from http import HTTPStatus
from pathlib import Path

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Response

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
}


def page_response(socket: ServerConnection, folder: Path, path: str) -> Response | None:
    """The response for one of the web client's files, or `None` if it has no such file."""
    if path not in _files(folder):
        return None
    media_type, text = _files(folder)[path]
    response = socket.respond(HTTPStatus.OK, text)
    del response.headers["Content-Type"]
    response.headers.update({"Content-Type": f"{media_type}; charset=utf-8", **_HEADERS})
    return response


@functools.cache
def _files(folder: Path) -> dict[str, tuple[str, str]]:
    """Loads every file, keyed by its URL path, so that no request reaches the file system."""
    files = {
        f"/page/{file.name}": (_MEDIA_TYPES[file.suffix], file.read_text("utf-8"))
        for file in folder.iterdir()
        if file.suffix in _MEDIA_TYPES
    }
    files["/"] = files.pop("/page/index.html")
    return files
