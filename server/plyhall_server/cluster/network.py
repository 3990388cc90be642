"""A node's links to the others, through the broker."""

import asyncio
import contextlib
import hmac
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any, Final

import msgspec

from plyhall_protocol.mqtt.broker import Broker
from plyhall_protocol.mqtt.client import MqttClient, SessionConfig
from plyhall_server.cluster.link import BEATS_UNTIL_DOWN, Link
from plyhall_server.cluster.messages import Message, Packet, decode_packet
from plyhall_server.cluster.metrics import ClusterMetrics
from plyhall_server.store.queries.nodes import Member

logger = logging.getLogger(__name__)

_LAST_WILLS: Final = "servers/gone"
_SIGNATURE_BYTES: Final = 32
_encode = msgspec.msgpack.Encoder().encode


class Network:
    """Keeps a link to each member that the database lists. It decides nothing about membership.

    Packets are signed with secrets from the database, so that a broker without an ACL still gives
    nobody the power to act as a server.
    """

    def __init__(
        self, broker: Broker, node: str, secret: str, beat_seconds: float, metrics: ClusterMetrics
    ) -> None:
        self.node = node
        self.links: dict[str, Link] = {}
        self.beat_seconds = beat_seconds
        self.handlers: dict[type[Message], Callable[[Link, Any], None]] = {}
        self.up_listeners: list[Callable[[Link], None]] = []
        self.down_listeners: list[Callable[[Link], None]] = []
        self.late_listeners: list[Callable[[Link], None]] = []
        self.beat_listeners: list[Callable[[], None]] = []
        self.on_doubt: Callable[[], None] = lambda: None
        """Called when a node may have come or gone, which only the database can confirm."""
        self._secrets = {node: secret}
        self._metrics = metrics
        self._beats_since_echo = BEATS_UNTIL_DOWN + 1
        self._changed = asyncio.Event()
        session = SessionConfig((_topic(node), _LAST_WILLS), (_LAST_WILLS, node.encode()))
        self._mqtt = MqttClient(
            broker, "cluster", configure_session=lambda _: session, on_message=self._receive
        )

    @property
    def hears_broker(self) -> bool:
        """Whether the heartbeats that this node sends to itself have been coming back."""
        return self._beats_since_echo <= BEATS_UNTIL_DOWN

    @property
    def has_fresh_echo(self) -> bool:
        """A stricter `hears_broker`, for the lease, where a false alarm costs only one renewal."""
        return self._beats_since_echo <= BEATS_UNTIL_DOWN // 2

    @contextlib.asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        async with self._mqtt:
            beating = asyncio.create_task(self._beat())
            try:
                yield
            finally:
                beating.cancel()

    async def changed(self) -> None:
        """Waits until a link comes up, the members change, or the broker is heard again."""
        await self._changed.wait()

    def set_members(self, members: Sequence[Member]) -> bool:
        """Opens and closes links, and returns whether any node has gone."""
        others = {member.id: member for member in members if member.id != self.node}
        gone = self.links.keys() - others.keys()
        for node in gone:
            logger.info("server %s has left the cluster", node)
            self.links.pop(node).close()
            del self._secrets[node]
        for node in others.keys() - self.links.keys():
            logger.info("server %s (%s) is in the cluster", node, others[node].name)
            self._secrets[node], self.links[node] = others[node].secret, Link(self.node, node, self)
            self.links[node].flush()
        if gone:
            self._note_change()
        return bool(gone)

    def close_links(self) -> None:
        links, self.links = self.links, {}
        for link in links.values():
            link.close()

    def transmit(self, link: Link, packet: Packet) -> None:
        encoded = _encode(packet)
        self._metrics.packets_sent.inc()
        self._metrics.bytes_sent.inc(len(encoded))
        self._mqtt.publish(_topic(link.node), self._sign(self.node, link.node, encoded) + encoded)

    def on_up(self, link: Link) -> None:
        for listener in self.up_listeners:
            listener(link)
        self._note_change()

    def on_down(self, link: Link) -> None:
        self._metrics.link_resets.inc()
        for listener in self.down_listeners:
            listener(link)
        self.on_doubt()

    def on_late(self, link: Link) -> None:
        for listener in self.late_listeners:
            listener(link)

    def on_message(self, link: Link, message: Message) -> None:
        self.handlers[type(message)](link, message)

    async def _beat(self) -> None:
        while True:
            self._beats_since_echo += 1
            self._mqtt.publish(_topic(self.node), b"")
            for link in self.links.values():
                link.beat()
            for listener in self.beat_listeners:
                listener()
            await asyncio.sleep(self.beat_seconds)

    def _receive(self, topic: str, payload: bytes) -> None:
        if topic == _LAST_WILLS:
            if link := self.links.get(payload.decode(errors="replace")):
                link.cut()
        elif payload:
            self._receive_packet(payload[:_SIGNATURE_BYTES], payload[_SIGNATURE_BYTES:])
        else:
            if not self.hears_broker:
                self._note_change()
            self._beats_since_echo = 0

    def _receive_packet(self, signature: bytes, encoded: bytes) -> None:
        try:
            packet = decode_packet(encoded)
        except ValueError:
            return
        if (link := self.links.get(packet.sender)) is None:
            self.on_doubt()
        elif hmac.compare_digest(signature, self._sign(link.node, self.node, encoded)):
            try:
                link.receive(packet)
            except Exception:
                logger.exception("a packet from server %s could not be handled", link.node)
                link.cut()  # The rest of it is lost, which is a gap like any other.

    def _sign(self, sender: str, recipient: str, encoded: bytes) -> bytes:
        return hmac.digest(f"{self._secrets[sender]} {recipient}".encode(), encoded, "sha256")

    def _note_change(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()


def _topic(node: str) -> str:
    return f"servers/{node}"
