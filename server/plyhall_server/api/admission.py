"""Decides whether a browser's origin may connect, a client's address, and its privacy."""

import ipaddress
from collections.abc import Sequence
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

_PROXY_HEADERS = "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Forwarded", "Via"


def is_origin_allowed(request: Request, allowed: Sequence[str], *, loopback_only: bool) -> bool:
    """Whether the origin is this server or is in `allowed`. Programs send none, and pass."""
    origins = [origin.lower() for origin in request.headers.get_all("Origin")]
    if not origins or {each.lower().rstrip("/") for each in allowed}.issuperset(origins):
        return True
    try:
        origin = urlsplit(origins[0])
    except ValueError:
        return False
    if [origin.netloc] != [host.lower() for host in request.headers.get_all("Host")]:
        return False
    # Any site can point its own name at 127.0.0.1, and would then pass for this server.
    return not loopback_only or is_loopback(origin.hostname or "")


def client_address(socket: ServerConnection, trusted_proxies: Sequence[Network]) -> str:
    """The nearest hop that is not a trusted proxy. IPv6 users count by their /64."""
    assert socket.request is not None
    address = _peer(socket)
    hops = ",".join(socket.request.headers.get_all("X-Forwarded-For")).split(",")
    while True:
        address = getattr(address, "ipv4_mapped", None) or address
        if not hops or not any(address in proxy for proxy in trusted_proxies):
            break
        try:
            address = ipaddress.ip_address(hops.pop().strip())
        except ValueError:
            break
    if address.version == 6:
        return str(ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)


def is_private(socket: ServerConnection, trusted_proxies: Sequence[Network]) -> bool:
    """Whether the whole way from the client has TLS, or never leaves this machine."""
    assert socket.request is not None
    headers, peer = socket.request.headers, _peer(socket)
    is_forwarded = any(header in headers for header in _PROXY_HEADERS)
    if is_forwarded and any(peer in proxy for proxy in trusted_proxies):
        schemes = ",".join(headers.get_all("X-Forwarded-Proto")).lower().split(",")
        return all(scheme.strip() in ("https", "wss") for scheme in schemes)
    if socket.transport.get_extra_info("ssl_object"):
        return True
    # A proxy on this machine is on loopback too, but passes on the name that it was called by.
    named = [f"//{host}" for host in headers.get_all("Host")] + headers.get_all("Origin")
    return peer.is_loopback and not is_forwarded and all(map(_names_loopback, named))


def _peer(socket: ServerConnection) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    address = ipaddress.ip_address((socket.remote_address or ("0.0.0.0",))[0])
    return getattr(address, "ipv4_mapped", None) or address


def _names_loopback(url: str) -> bool:
    try:
        return is_loopback(urlsplit(url).hostname or "")
    except ValueError:
        return False


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
