"""A connection to a server, which reconnects and resends unanswered requests."""

import asyncio
import contextlib
import random
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self, TypeAlias, TypeVar

from msgspec.structs import replace
from websockets import broadcast
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from plyhall_clients.errors import CannotConnect, UserError
from plyhall_clients.net.credentials import Credentials
from plyhall_clients.net.endpoints import Endpoint, Locator
from plyhall_clients.net.handshake import HEARTBEAT_SECONDS, open_socket
from plyhall_protocol.client import replies
from plyhall_protocol.client.codec import decode_reply, encode
from plyhall_protocol.client.features import Feature
from plyhall_protocol.client.replies import ServerMessage
from plyhall_protocol.client.requests import ClientMessage, Request
from plyhall_protocol.errors import ErrorCode, RequestError

_Reply = TypeVar("_Reply", bound=ServerMessage)

_MIN_RETRY_SECONDS = 0.1
_MAX_RETRY_SECONDS = 3.0
_MESSAGE_TOO_BIG = 1009


@dataclass(frozen=True)
class ConnectionState:
    """The connection has gone down, or has come back."""

    up: bool


@dataclass(frozen=True)
class Failure:
    """The connection has ended for good."""

    error: Exception


ConnectionEvent: TypeAlias = ServerMessage | ConnectionState | Failure
Listener: TypeAlias = Callable[[ConnectionEvent], None]


class Connection:
    """A connection, used with `async with`. Only the first attempt to connect raises."""

    welcome: replies.Welcome
    endpoint: Endpoint

    def __init__(
        self,
        locate: Locator,
        credentials: Credentials,
        *,
        capacity: int = 1,
        heartbeat: float = HEARTBEAT_SECONDS,
    ) -> None:
        self.failure: Exception | None = None
        self._locate = locate
        self._credentials = credentials
        self.capacity = capacity
        self._heartbeat = heartbeat
        self._socket: ClientConnection | None = None
        self._pending: dict[str, tuple[bytes, Callable[[ServerMessage | Failure], None]]] = {}
        self._listeners: dict[str | None, list[Listener]] = {}
        self._task: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        await self._connect()
        self._task = asyncio.create_task(self._run())
        return self

    async def __aexit__(self, *_: object) -> None:
        assert self._task is not None
        socket = self._socket
        self._task.cancel()
        await asyncio.wait([self._task])
        if socket:
            await socket.close()

    @property
    def is_up(self) -> bool:
        return self._socket is not None

    def require(self, feature: Feature, what: str) -> None:
        """Raises `UserError` if the server lacks a feature. `what` names it: `tournaments`."""
        if feature not in self.welcome.features:
            raise UserError(
                f"the server at {self.endpoint.url} (plyhall {self.welcome.version}) does not "
                f"offer {what}; ask its operator to upgrade it"
            )

    def listen(self, listener: Listener, table: str | None = None) -> Callable[[], None]:
        """Adds a listener for unsolicited messages, and returns a function that removes it.

        It gets the messages about `table`, or without one those about no table, and also all
        notices and changes of connection state. To get the invitations that were waiting, listen
        before the first `await` after connecting.
        """
        self._listeners.setdefault(table, []).append(listener)

        def stop() -> None:
            if listener in (listeners := self._listeners.get(table, [])):
                listeners.remove(listener)
                if not listeners:
                    del self._listeners[table]

        return stop

    async def request(self, message: Request, reply_type: type[_Reply]) -> _Reply:
        """Sends a request and returns its reply, even across an outage. Raises `RequestError`."""
        reply: _Reply = await self.request_then(message, lambda answer: answer)
        if not isinstance(reply, reply_type):
            raise CannotConnect(f"the server answered with {type(reply).__name__}; upgrade plyhall")
        return reply

    def request_then(self, message: Request, convert: Callable[[Any], Any]) -> asyncio.Future[Any]:
        """Like `request`, but calls `convert` on the reply before any later message is read."""
        future = asyncio.get_running_loop().create_future()

        def on_reply(reply: ServerMessage | Failure) -> None:
            if future.done():
                return
            if isinstance(reply, Failure):
                future.set_exception(reply.error)
            elif isinstance(reply, replies.Error):
                future.set_exception(RequestError(reply.code, reply.message))
            else:
                future.set_result(convert(reply))

        self.ask(message, on_reply)
        return future

    def ask(self, message: Request, on_reply: Callable[[ServerMessage | Failure], None]) -> None:
        if self.failure:
            on_reply(Failure(self.failure))
            return
        request_id = secrets.token_hex(8)
        frame = encode(replace(message, id=request_id))
        self._pending[request_id] = frame, on_reply
        self._send_frame(frame)

    def send(self, message: ClientMessage) -> None:
        """Sends a message once. It is dropped while the connection is down."""
        self._send_frame(encode(message))

    def _send_frame(self, frame: bytes) -> None:
        if self._socket:
            broadcast((self._socket,), frame)  # Unlike `send`, it needs no `await`.

    async def _connect(self, lost_url: str | None = None) -> None:
        self.endpoint, self._socket, self.welcome = await open_socket(
            await self._locate(), self._credentials, self.capacity, self._heartbeat, lost_url
        )

    async def _run(self) -> None:
        try:
            while True:
                await self._read_until_closed()
                self._socket = None
                self._notify_all(ConnectionState(up=False))
                await self._reconnect()
                for frame, _ in self._pending.values():
                    self._send_frame(frame)
                self._notify_all(ConnectionState(up=True))
        except Exception as error:
            self.failure = error
            if self._socket:
                self._socket.transport.abort()
            pending, self._pending = self._pending, {}
            for _, on_reply in pending.values():
                on_reply(Failure(error))
            self._notify_all(Failure(error))

    async def _read_until_closed(self) -> None:
        assert self._socket is not None
        with contextlib.suppress(ConnectionClosed):
            while True:
                self._dispatch(await self._socket.recv())
        if self._socket.close_code == _MESSAGE_TOO_BIG:
            raise RequestError(
                ErrorCode.LIMIT, "a message was larger than this server's frame_bytes limit"
            )

    async def _reconnect(self) -> None:
        delay = _MIN_RETRY_SECONDS
        while True:
            # Jitter keeps a restarted server's clients from all reconnecting at once.
            await asyncio.sleep(random.uniform(delay / 2, delay))
            with contextlib.suppress(CannotConnect):
                await self._connect(self.endpoint.url)
                return
            delay = min(2 * delay, _MAX_RETRY_SECONDS)

    def _dispatch(self, frame: bytes | str) -> None:
        if (message := decode_reply(frame)) is None:
            return
        if message.id:
            if waiting := self._pending.pop(message.id, None):
                waiting[1](message)
        elif isinstance(message, replies.Notice):
            if message.kind == "stopped":
                raise CannotConnect("the server was stopped; unfinished games can be resumed")
            self._notify_all(message)
        elif isinstance(message, replies.Error) and message.code == ErrorCode.BAD_TOKEN:
            raise RequestError(message.code, message.message)
        else:
            for listener in list(self._listeners.get(getattr(message, "table", None), ())):
                listener(message)

    def _notify_all(self, event: ConnectionEvent) -> None:
        for listener in [each for listeners in self._listeners.values() for each in listeners]:
            listener(event)
