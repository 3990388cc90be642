"""The websocket transport: accepts connections, and sends frames to them."""

import asyncio
import contextlib
import logging
import time
from collections import Counter
from collections.abc import Sequence
from http import HTTPStatus
from pathlib import Path

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response
from websockets.typing import Subprotocol

from plyhall_protocol.client.codec import WireFormat
from plyhall_protocol.client.replies import Error
from plyhall_protocol.errors import ErrorCode
from plyhall_server.api import http_routes
from plyhall_server.api.admission import Network, client_address, is_origin_allowed, is_private
from plyhall_server.api.handlers.context import Services
from plyhall_server.api.router import Router
from plyhall_server.api.session import Session
from plyhall_server.common.connection import ClientConnection

logger = logging.getLogger(__name__)

CLOSE_SECONDS = 2.0


class WebSocketConnection(ClientConnection):
    """A client on a websocket, with a cap on the bytes that may wait to be sent to it."""

    __slots__ = ("_is_text", "_services", "_socket", "_task")

    def __init__(self, socket: ServerConnection, address: str, services: Services) -> None:
        super().__init__(address, WireFormat(socket.subprotocol or ""))
        self._socket = socket
        self._is_text = self.wire_format is WireFormat.JSON
        self._services = services
        self._task: asyncio.Task[None] | None = None

    def send_frame(self, frame: bytes) -> None:
        transport = self._socket.transport
        # The keepalive never ends a connection whose buffer is full, so this must.
        if transport.get_write_buffer_size() <= self._services.limits.backlog_bytes:
            if not transport.is_closing():
                broadcast((self._socket,), frame, text=self._is_text)
        elif self.is_open:
            self.is_open = False
            self._services.metrics.slow_dropped.inc()
            logger.info("dropped %s at %s, who stopped reading", self.name, self.address)
            transport.abort()

    def close(self) -> None:
        self._task = asyncio.create_task(close_or_abort(self._socket))

    @property
    def lag(self) -> float:
        return self._socket.latency

    def measure_lag(self) -> None:
        async def ping() -> None:
            with contextlib.suppress(ConnectionClosed):
                await self._socket.ping()

        if self._task is None:
            self._task = asyncio.create_task(ping())


def select_subprotocol(_: ServerConnection, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    """JSON for a client that asks for it. Without a subprotocol, messages are msgpack."""
    json = Subprotocol(WireFormat.JSON.value)
    return json if json in offered else None


async def close_or_abort(socket: ServerConnection, code: int = 1000) -> None:
    """Closes a connection, and aborts it if the client does not answer in time."""
    try:
        async with asyncio.timeout(CLOSE_SECONDS):
            await socket.close(code)
    except TimeoutError:
        socket.transport.abort()


class WebSocketEndpoint:
    """Admits connections within the limits and runs a session for each. HTTP is passed on."""

    def __init__(
        self,
        services: Services,
        router: Router,
        *,
        web_folder: Path,
        origins: Sequence[str],
        trusted_proxies: Sequence[Network],
        loopback_only: bool,
    ) -> None:
        self.sockets: set[ServerConnection] = set()
        self.last_disconnect = time.monotonic()
        self._services = services
        self._router = router
        self._web_folder = web_folder
        self._origins = origins
        self._trusted_proxies = trusted_proxies
        self._loopback_only = loopback_only
        self._connections: Counter[str] = Counter()
        self._services.metrics.connections.set_function(lambda: len(self.sockets))

    async def process_request(self, socket: ServerConnection, request: Request) -> Response | None:
        """Answers or refuses an HTTP request. `None` lets the websocket handshake go on."""
        if "Upgrade" not in request.headers:
            return await http_routes.respond(socket, request, self._services, self._web_folder)
        if not is_origin_allowed(request, self._origins, loopback_only=self._loopback_only):
            refusal = "This page's origin is not allowed; the operator can add it with --origin.\n"
            return socket.respond(HTTPStatus.FORBIDDEN, refusal)
        return None

    async def serve(self, socket: ServerConnection) -> None:
        address, limits = client_address(socket, self._trusted_proxies), self._services.limits
        client = WebSocketConnection(socket, address, self._services)
        client.is_private = is_private(socket, self._trusted_proxies)
        self.sockets.add(socket)
        self._connections[address] += 1
        try:
            if self._services.tables.is_stopping:  # It came too late to be closed with the rest.
                client.send(Error(code=ErrorCode.UNAVAILABLE, message="the server is stopping"))
            elif len(self.sockets) > limits.connections:
                client.send(Error(code=ErrorCode.UNAVAILABLE, message="the server is full"))
            elif self._connections[address] > limits.connections_per_address:
                crowded = f"your address has {limits.connections_per_address} connections already"
                client.send(Error(code=ErrorCode.UNAVAILABLE, message=crowded))
            else:
                with contextlib.suppress(ConnectionClosed):
                    await Session(self._services, self._router, client).run(aiter(socket))
            await close_or_abort(socket)
        finally:
            self.sockets.discard(socket)
            self.last_disconnect = time.monotonic()
            self._connections[address] -= 1
            if not self._connections[address]:
                del self._connections[address]
