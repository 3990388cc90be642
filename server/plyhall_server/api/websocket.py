"""The websocket and HTTP face of the server."""

import asyncio
import contextlib
import ipaddress
import logging
import time
from collections import Counter
from collections.abc import Sequence
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from plyhall_protocol.client.replies import Error
from plyhall_protocol.errors import ErrorCode
from plyhall_server.api.handlers.context import Services
from plyhall_server.api.session import Session
from plyhall_server.api.static import page_response
from plyhall_server.common.connection import Peer
from plyhall_server.live.registry import TableRegistry

logger = logging.getLogger(__name__)

CLOSE_SECONDS = 2.0
Network = ipaddress.IPv4Network | ipaddress.IPv6Network


class SocketPeer(Peer):
    __slots__ = ("_errand", "_hall", "_most_backlog", "_socket")

    def __init__(self, socket: ServerConnection, address: str, hall: TableRegistry) -> None:
        super().__init__(address)
        self._socket = socket
        self._hall = hall
        self._most_backlog = hall.limits.backlog_bytes
        self._errand: asyncio.Task[None] | None = None

    def send_frames(self, *frames: bytes) -> None:
        transport = self._socket.transport
        # The keepalive never ends a connection whose buffer is full, so this must.
        if transport.get_write_buffer_size() <= self._most_backlog:
            if not transport.is_closing():
                for frame in frames:
                    broadcast((self._socket,), frame)
        elif self.is_open:
            self.is_open = False
            self._hall.metrics.slow_dropped.inc()
            logger.info("dropped %s at %s, who stopped reading", self.name, self.address)
            transport.abort()

    def close(self) -> None:
        self._errand = asyncio.create_task(close_firmly(self._socket))

    @property
    def lag(self) -> float:
        return self._socket.latency

    def measure_lag(self) -> None:
        async def ping() -> None:
            with contextlib.suppress(ConnectionClosed):
                await self._socket.ping()

        if self._errand is None:
            self._errand = asyncio.create_task(ping())


async def close_firmly(socket: ServerConnection, code: int = 1000) -> None:
    try:
        async with asyncio.timeout(CLOSE_SECONDS):
            await socket.close(code)
    except TimeoutError:
        socket.transport.abort()


class Doorway:
    """Decides who gets in, and answers plain HTTP."""

    def __init__(
        self,
        services: Services,
        *,
        web_folder: Path,
        origins: Sequence[str],
        trusted_proxies: Sequence[Network],
        loopback_only: bool,
    ) -> None:
        self.sockets: set[ServerConnection] = set()
        self.last_visit = time.monotonic()
        self._services = services
        self._hall = services.hall
        self._web_folder = web_folder
        self._origins = {origin.lower().rstrip("/") for origin in origins}
        self._trusted_proxies = trusted_proxies
        self._loopback_only = loopback_only
        self._connections: Counter[str] = Counter()
        self._hall.metrics.connections.set_function(lambda: len(self.sockets))

    def process_request(self, socket: ServerConnection, request: Request) -> Response | None:
        """`None` lets the websocket handshake go on."""
        if "Upgrade" not in request.headers:
            return self._answer_http(socket, request)
        if not self._origin_is_allowed(request):
            refusal = "This page's origin is not allowed; the operator can add it with --origin.\n"
            return socket.respond(HTTPStatus.FORBIDDEN, refusal)
        return None

    async def serve(self, socket: ServerConnection) -> None:
        address, limits = self._client_address(socket), self._hall.limits
        peer = SocketPeer(socket, address, self._hall)
        self.sockets.add(socket)
        self._connections[address] += 1
        try:
            if len(self.sockets) > limits.connections:
                peer.send(Error(code=ErrorCode.UNAVAILABLE, message="the server is full"))
            elif self._connections[address] > limits.connections_per_address:
                crowded = f"your address has {limits.connections_per_address} connections already"
                peer.send(Error(code=ErrorCode.UNAVAILABLE, message=crowded))
            else:
                with contextlib.suppress(ConnectionClosed):
                    await Session(self._services, peer).run(aiter(socket))
            await close_firmly(socket)
        finally:
            self.sockets.discard(socket)
            self.last_visit = time.monotonic()
            self._connections[address] -= 1
            if not self._connections[address]:
                del self._connections[address]

    def _answer_http(self, socket: ServerConnection, request: Request) -> Response:
        if request.method != "GET":
            return socket.respond(HTTPStatus.METHOD_NOT_ALLOWED, "")
        path = request.path.partition("?")[0]
        return page_response(socket, self._web_folder, path) or socket.respond(*self._report(path))

    def _report(self, path: str) -> tuple[HTTPStatus, str]:
        if path == "/healthz":
            if self._hall.store.writer.healthy:
                return HTTPStatus.OK, "ok\n"
            return HTTPStatus.SERVICE_UNAVAILABLE, "the database cannot write\n"
        if path == "/metrics":
            return HTTPStatus.OK, self._hall.metrics.render()
        return HTTPStatus.NOT_FOUND, "This is a plyhall server. Its games are shown at /\n"

    def _origin_is_allowed(self, request: Request) -> bool:
        """Programs send no origin. A browser's must be this server itself, or be listed."""
        origins = [origin.lower() for origin in request.headers.get_all("Origin")]
        if not origins or self._origins.issuperset(origins):
            return True
        try:
            origin = urlsplit(origins[0])
        except ValueError:
            return False
        if [origin.netloc] != [host.lower() for host in request.headers.get_all("Host")]:
            return False
        # Any site can point its own name at 127.0.0.1, and would then pass for this server.
        return not self._loopback_only or is_loopback(origin.hostname or "")

    def _client_address(self, socket: ServerConnection) -> str:
        """The nearest hop that is not a trusted proxy. IPv6 users count by their /64."""
        assert socket.request is not None
        address = ipaddress.ip_address((socket.remote_address or ("0.0.0.0",))[0])
        hops = ",".join(socket.request.headers.get_all("X-Forwarded-For")).split(",")
        while True:
            address = getattr(address, "ipv4_mapped", None) or address
            if not hops or not any(address in proxy for proxy in self._trusted_proxies):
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
