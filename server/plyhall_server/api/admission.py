"""Decides whether a browser's origin may connect, and which address a client counts as."""

import ipaddress
from collections.abc import Sequence
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request

Network = ipaddress.IPv4Network | ipaddress.IPv6Network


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
    address = ipaddress.ip_address((socket.remote_address or ("0.0.0.0",))[0])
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


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
