"""A websocket whose messages cost little, since in a fast match they are most of the work."""

import contextlib
from collections.abc import Callable

from websockets.asyncio.client import ClientConnection
from websockets.asyncio.connection import broadcast
from websockets.exceptions import ConnectionClosed
from websockets.frames import DATA_OPCODES, Frame, Opcode
from websockets.protocol import Event


class Socket(ClientConnection):
    """Hands on a message as it arrives, where `recv` would queue it and wake a task."""

    _receive: Callable[[bytes | str], None] | None = None
    _error: Exception | None = None
    _queued = 0
    """Messages that went the ordinary way and are still unread. No other may overtake them."""

    def send_now(self, message: bytes) -> None:
        broadcast((self,), message)  # The one way to send that never waits.

    async def next_message(self) -> bytes | str:
        message = await self.recv()
        self._queued -= 1
        return message

    async def read_into(self, receive: Callable[[bytes | str], None]) -> None:
        """Returns once the socket has closed. Raises what `receive` does."""
        self._receive = receive
        try:
            with contextlib.suppress(ConnectionClosed):
                while True:
                    message = await self.next_message()
                    if not self._error:
                        receive(message)
        finally:
            self._receive = None
        if self._error:
            raise self._error

    def process_event(self, event: Event) -> None:
        if isinstance(event, Frame) and event.fin and event.opcode in DATA_OPCODES:
            if self._receive and not self._queued and event.opcode is Opcode.BINARY:
                try:
                    self._receive(bytes(event.data))
                except Exception as error:
                    self._receive, self._error = None, error
                    self.transport.abort()
                return
            self._queued += 1
        super().process_event(event)
