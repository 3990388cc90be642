"""Server addresses."""

import re
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeAlias
from urllib.parse import urlsplit

from plyhall_clients.errors import UserError

DEFAULT_PORT = 8765
MAX_ADDRESSES = 32
_MAX_HOST_LENGTH = 254
_MAX_LIST_LENGTH = 8192
LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "::1")
_SCHEMES = {"ws": "ws", "wss": "wss", "http": "ws", "https": "wss"}
_HAS_PATH = re.compile(r"\s*(\w+://)?[^/]+(?<!:)/[^/\s]")


class Endpoint(NamedTuple):
    """A server's URL, and what a client needs to identify itself there."""

    url: str
    token_scope: str
    """The key under which this server's tokens are saved, so that no other server gets them."""
    operator_key: str | None = None
    is_embedded: bool = False
    alternatives: tuple[str, ...] = ()
    """The URLs of other servers of the same cluster, any of which will do."""
    other_scopes: tuple[str, ...] = ()
    """Their keys. A token is saved under each, so that it outlasts any one address."""

    @property
    def urls(self) -> tuple[str, ...]:
        return self.url, *self.alternatives

    @property
    def token_scopes(self) -> tuple[str, ...]:
        return self.token_scope, *self.other_scopes

    def at(self, url: str) -> "Endpoint":
        """The same cluster, with one of its `urls` first."""
        return self._replace(url=url, alternatives=tuple(each for each in self.urls if each != url))

    @property
    def web_url(self) -> str:
        """The address of the server's page."""
        url = self.url.removesuffix(":443" if self.url.startswith("wss:") else ":80")
        return f"{url.replace('ws', 'http', 1)}/"

    @property
    def is_private(self) -> bool:
        """Whether it is safe to send a password: over TLS, or within this machine."""
        return not self.exposed_urls

    @property
    def exposed_urls(self) -> list[str]:
        plain = [url for url in self.urls if not url.startswith("wss:")]
        return [url for url in plain if urlsplit(url).hostname not in LOOPBACK_HOSTS]


Locator: TypeAlias = Callable[[], Awaitable[Endpoint]]
"""Finds the server. It is called before every attempt, since a server may restart elsewhere."""


def server_url(address: str) -> str:
    """The full URL for `host`, `host:port`, `ws://...` or `wss://...`."""
    address = address.strip()
    has_scheme = "://" in address
    try:
        parts = urlsplit(address if has_scheme else f"ws://{address}")
        scheme, host, port = _SCHEMES[parts.scheme], parts.hostname, parts.port
        if not host or len(host) > _MAX_HOST_LENGTH or not host.isprintable() or " " in host:
            raise ValueError
        host.encode("idna")
    except (KeyError, ValueError):
        raise UserError(
            f"{address!r} is not a server's address; give host, host:port, ws://... or wss://..."
        ) from None
    port = port or (DEFAULT_PORT if not has_scheme else 443 if scheme == "wss" else 80)
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}{parts.path.rstrip('/')}"


def server_urls(addresses: str) -> list[str]:
    """The full URLs for a list with commas. A comma in a path divides it only before a scheme."""
    if len(addresses) > _MAX_LIST_LENGTH:
        raise UserError(f"--server takes up to {_MAX_LIST_LENGTH} characters")
    listed: list[str] = []
    for piece in addresses.split(","):
        if listed and "://" not in piece and _HAS_PATH.match(listed[-1]):
            listed[-1] += f",{piece}"
        elif piece.strip():
            listed.append(piece)
        if len(listed) > MAX_ADDRESSES:
            raise UserError(f"--server takes up to {MAX_ADDRESSES} addresses")
    return list(dict.fromkeys(map(server_url, listed or [""])))


def fixed_locator(endpoint: Endpoint) -> Locator:
    async def locate() -> Endpoint:
        return endpoint

    return locate
