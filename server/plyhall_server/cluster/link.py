"""An ordered stream of messages between two servers, over a broker that may lose some.

Nothing is sent twice. Packets are numbered, and after a gap or a silence both ends start a new
epoch, in which they have forgotten each other's clients and calls. Each edge then asks again for
what its clients were following, and the owners answer from their logs.
"""

import asyncio
import itertools
import math
import time
from collections.abc import Callable
from typing import Final, Protocol, TypeAlias

import msgspec

from plyhall_server.cluster.messages import Answer, Delivery, Message, Packet

OnAnswer: TypeAlias = Callable[[Answer | None], None]
"""It is given `None` if the link went down first. The call may have run even so."""

BEATS_UNTIL_DOWN: Final = 8
_BEATS_UNTIL_LATE: Final = 2
_MAX_BODY_BYTES: Final = 256 * 1024

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(list[Message]).decode


class LinkListener(Protocol):
    """What a link needs of its network."""

    def transmit(self, link: "Link", packet: Packet) -> None: ...

    def on_up(self, link: "Link") -> None: ...

    def on_down(self, link: "Link") -> None: ...

    def on_late(self, link: "Link") -> None:
        """The other end was silent for `silent_beats`, and is now heard again or given up."""

    def on_message(self, link: "Link", message: Message) -> None: ...


class Link:
    """This server's end of its link to another node."""

    def __init__(self, own_node: str, node: str, listener: LinkListener) -> None:
        self.node = node
        self.is_up = False
        self.heard_at = time.monotonic()
        self.silent_beats = 0
        """Silence is counted and not timed, so that this server's stall is not the other's."""
        self._own_node = own_node
        self._listener = listener
        self._loop = asyncio.get_running_loop()
        self._epoch = self._sent = self._received = 0
        self._parts: list[bytes] = []
        self._outbox: list[Message] = []
        self._deliveries: dict[int, Delivery] = {}
        """Those in the outbox, by the identity of their frame."""
        self._flushing: asyncio.Handle | None = None
        self._flush_delay = math.inf
        self._calls: dict[int, OnAnswer] = {}
        self._call_numbers = itertools.count()

    def send(self, message: Message, delay: float = 0) -> None:
        """Queues a message, to leave within `delay`. It is dropped if the link is down."""
        if not self.is_up:
            return
        self._outbox.append(message)
        if delay < self._flush_delay:
            self._cancel_flush()
            self._flush_delay = delay
            self._flushing = self._loop.call_later(delay, self.flush)

    def deliver(self, client: int, frame: bytes) -> None:
        """Sends a frame to one of the other end's clients. A frame that many share goes once."""
        if delivery := self._deliveries.get(id(frame)):
            delivery.clients.append(client)
        elif self.is_up:
            delivery = self._deliveries[id(frame)] = Delivery(frame, [client])
            self.send(delivery)

    def expect_answer(self, on_answer: OnAnswer) -> int:
        """Returns the number for a new call, on a link that is up."""
        number = next(self._call_numbers)
        self._calls[number] = on_answer
        return number

    def flush(self) -> None:
        self._cancel_flush()
        body = _encode(self._outbox) if self._outbox else b""
        self._outbox, self._deliveries = [], {}
        for start in range(0, max(len(body), 1), _MAX_BODY_BYTES):
            end = start + _MAX_BODY_BYTES
            self._transmit(body[start:end], has_more=end < len(body))

    def beat(self) -> None:
        self.silent_beats += 1
        if self.silent_beats > BEATS_UNTIL_DOWN:
            self.cut()
        self.flush()

    def cut(self) -> None:
        """Takes the link down, until the other end is heard again."""
        if self.is_up:
            self._begin_epoch(self._epoch + 1)

    def close(self) -> None:
        self.flush()
        self._transmit(is_last=True)
        self.cut()

    def receive(self, packet: Packet) -> None:
        if packet.epoch > self._epoch:
            self._begin_epoch(packet.epoch)
        if packet.epoch < self._epoch or packet.number < self._received:
            return
        if packet.is_last or packet.number > self._received:
            self._begin_epoch(self._epoch + 1)
            self.flush()
            return
        self._received += 1
        if self.is_up and self.silent_beats > _BEATS_UNTIL_LATE:
            self._listener.on_late(self)
        self.heard_at, self.silent_beats = time.monotonic(), 0
        if not self.is_up:
            self.is_up = True
            self._listener.on_up(self)
            self.flush()
        self._parts.append(packet.body)
        if not packet.has_more:
            body, self._parts = b"".join(self._parts), []
            self._dispatch(_decode(body) if body else [])

    def _dispatch(self, messages: list[Message]) -> None:
        for message in messages:
            if not isinstance(message, Answer):
                self._listener.on_message(self, message)
            elif on_answer := self._calls.pop(message.call, None):
                on_answer(message)

    def _transmit(
        self, body: bytes = b"", *, has_more: bool = False, is_last: bool = False
    ) -> None:
        packet = Packet(self._own_node, self._epoch, self._sent, body, has_more, is_last)
        self._sent += 1
        self._listener.transmit(self, packet)

    def _begin_epoch(self, epoch: int) -> None:
        was_up, calls = self.is_up, self._calls
        self.is_up, self._epoch, self._sent, self._received = False, epoch, 0, 0
        self._parts, self._outbox, self._deliveries, self._calls = [], [], {}, {}
        self._cancel_flush()
        if was_up:
            self._listener.on_late(self)
            self._listener.on_down(self)
        for on_answer in calls.values():
            on_answer(None)

    def _cancel_flush(self) -> None:
        if self._flushing:
            self._flushing.cancel()
        self._flushing, self._flush_delay = None, math.inf
