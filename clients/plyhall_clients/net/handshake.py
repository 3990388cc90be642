"""Opens a websocket and exchanges `hello` and `welcome` on it."""

import asyncio
import contextlib
import random
import ssl
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from plyhall_clients.errors import CannotConnect
from plyhall_clients.net.credentials import Credentials
from plyhall_clients.net.endpoints import LOOPBACK_HOSTS, Endpoint
from plyhall_protocol.client.codec import decode_reply, encode
from plyhall_protocol.client.replies import Error, Welcome
from plyhall_protocol.client.requests import PROTOCOL_VERSION, Hello
from plyhall_protocol.errors import ErrorCode, RequestError

HEARTBEAT_SECONDS = 10.0
"""A server that is silent for about twice this is treated as disconnected."""

_TIMEOUT_SECONDS = 10
_SECONDS_BEFORE_NEXT_ADDRESS = 3
_MAX_FRAME_BYTES = 32 * 2**20


async def open_socket(
    endpoint: Endpoint,
    credentials: Credentials,
    capacity: int,
    heartbeat: float,
    lost_url: str | None = None,
) -> tuple[Endpoint, ClientConnection, Welcome]:
    """Raises `CannotConnect` if trying again may help, and `RequestError` if it will not.

    Several addresses are tried in a random order, which spreads the load, with `lost_url` last.
    """
    urls = random.sample(endpoint.urls, len(endpoint.urls))
    urls.sort(key=lambda url: url == lost_url)
    causes = []
    for url in urls:
        chosen = endpoint.at(url)
        seconds = _TIMEOUT_SECONDS if url == urls[-1] else _SECONDS_BEFORE_NEXT_ADDRESS
        try:
            return chosen, *await _open(chosen, credentials, capacity, heartbeat, seconds)
        except CannotConnect as error:
            causes.append(str(error))
    others = "; nor did any other address take you" if endpoint.alternatives else ""
    raise CannotConnect(causes[urls.index(endpoint.url)] + others)


async def _open(
    endpoint: Endpoint, credentials: Credentials, capacity: int, heartbeat: float, seconds: float
) -> tuple[ClientConnection, Welcome]:
    try:
        socket = await connect(
            endpoint.url,
            compression=None,
            max_size=_MAX_FRAME_BYTES,
            open_timeout=seconds,
            ping_interval=heartbeat,
            ping_timeout=heartbeat,
            close_timeout=1,
            proxy=None if urlsplit(endpoint.url).hostname in LOOPBACK_HOSTS else True,
        )
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                return socket, await _exchange_hello(socket, endpoint, credentials, capacity)
        except BaseException:
            socket.transport.abort()
            raise
    except (OSError, WebSocketException) as error:
        raise CannotConnect(f"cannot reach {endpoint.url}: {_error_text(error)}") from None


async def _exchange_hello(
    socket: ClientConnection, endpoint: Endpoint, credentials: Credentials, capacity: int
) -> Welcome:
    name, token = credentials.identify(*endpoint.token_scopes)
    hello = Hello(
        protocol=PROTOCOL_VERSION,
        name=name,
        token=token,
        operator_key=endpoint.operator_key,
        capacity=capacity,
        login=credentials.login,
        link=credentials.link,
        device="terminal",
    )
    # A server that refuses us may close before the hello is sent, but its error still arrives.
    with contextlib.suppress(ConnectionClosed):
        await socket.send(encode(hello))
    reply = decode_reply(await socket.recv())
    if isinstance(reply, Welcome):
        credentials.on_accepted(endpoint.token_scopes, reply)
        return reply
    if not isinstance(reply, Error):
        raise CannotConnect(f"{endpoint.url} does not answer as a plyhall server does")
    if reply.code == ErrorCode.UNAVAILABLE:
        raise CannotConnect(f"{endpoint.url} cannot take you now: {reply.message}")
    credentials.on_refused()
    raise RequestError(reply.code, reply.message)


def _error_text(error: Exception) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"{error.verify_message}; to trust its certificate, name it in SSL_CERT_FILE"
    if isinstance(error, ConnectionRefusedError):
        return "nothing is listening there; check the address, and that `plyhall serve` is running"
    if isinstance(error, TimeoutError):
        return "it does not answer; check the address"
    return f"{error}; check the address, and whether it needs ws:// or wss://"
