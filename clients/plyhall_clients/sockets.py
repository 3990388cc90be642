"""A websocket whose messages cost little, since in a fast match they are most of the work."""

import contextlib
from collections.abc import Callable

from websockets.asyncio.client import ClientConnection
from websockets.asyncio.connection import broadcast
from websockets.exceptions import ConnectionClosed
from websockets.frames import DATA_OPCODES, Frame
from websockets.protocol import Event

_WHOLE_BINARY = 0x82
_MASKED = 0x80
_BYTES_OF_LENGTH = {126: 2, 127: 8}


class Socket(ClientConnection):
    """Hands on a message as it arrives, where `recv` would parse it, queue it and wake a task."""

    _receive: Callable[[bytes | str], None] | None = None
    _error: Exception | None = None
    _queued = 0
    """Messages that went the ordinary way and are still unread. No other may overtake them."""
    _part_of_header = b""
    _bytes_owed = 0
    """Of the frame that websockets is reading."""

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

    def data_received(self, data: bytes) -> None:
        """Any frame but a whole binary message goes on to websockets, byte for byte."""
        if self.response is None:  # After the handshake a server is silent until the hello.
            super().data_received(data)
            return
        data, self._part_of_header, start = self._part_of_header + data, b"", 0
        while start < len(data):
            if not self._bytes_owed:
                if (span := _payload_span(data, start)) is None:
                    self._part_of_header = data[start:]
                    return
                first, end = span
                is_plain = data[start] == _WHOLE_BINARY and data[start + 1] < _MASKED
                if is_plain and end <= len(data) and self._receive and not self._queued:
                    self._hand_on(self._receive, data[first:end])
                    start = end
                    continue
                self._bytes_owed = end - start
            part = data[start : start + self._bytes_owed]
            self._bytes_owed -= len(part)
            start += len(part)
            super().data_received(part)

    def process_event(self, event: Event) -> None:
        self._queued += isinstance(event, Frame) and event.fin and event.opcode in DATA_OPCODES
        super().process_event(event)

    def _hand_on(self, receive: Callable[[bytes], None], message: bytes) -> None:
        try:
            receive(message)
        except Exception as error:
            self._receive, self._error = None, error
            self.transport.abort()


def _payload_span(data: bytes, start: int) -> tuple[int, int] | None:
    """Of the frame at `start`, or `None` until all its header is there. See RFC 6455, 5.2."""
    if start + 2 > len(data):
        return None
    length = data[start + 1] % _MASKED
    first = start + 2 + _BYTES_OF_LENGTH.get(length, 0)
    if first > len(data):
        return None
    if length in _BYTES_OF_LENGTH:
        length = int.from_bytes(data[start + 2 : first])
    return first, first + length
