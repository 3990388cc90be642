"""A connection to an MQTT broker that mends itself. No other module knows aiomqtt."""

import asyncio
import contextlib
import logging
import math
import random
import secrets
import socket
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import aiomqtt

from plyhall_protocol.mqtt.broker import Broker, BrokerUnusable

logger = logging.getLogger(__name__)

_KEEPALIVE_SECONDS = 5
_FIRST_ATTEMPT_SECONDS = 3.0
_FAREWELL_SECONDS = 1.0
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 0.1, 2.0
_MAX_IN_FLIGHT = 1000
_MAX_HELD = 10_000
_BAD_LOGIN = (134, 135)


@dataclass(frozen=True)
class SessionConfig:
    """What a client wants of one connection. Topics are given without the broker's prefix."""

    subscriptions: Sequence[str] = ()
    last_words: tuple[str, bytes] | None = None
    """Published when it leaves, or by the broker if it dies."""


class _Client(aiomqtt.Client):
    def _on_socket_register_write(self, client: Any, userdata: Any, sock: Any) -> None:
        """aiomqtt's own would watch a socket that has closed meanwhile, or whatever has taken its
        number. This may be called from the thread that connects.
        """

        def write() -> None:
            try:
                client.loop_write()
            except Exception as error:
                if not self._disconnected.done():
                    self._disconnected.set_exception(error)

        def watch() -> None:
            if sock.fileno() >= 0:
                self._loop.add_writer(sock.fileno(), write)

        self._loop.call_soon_threadsafe(watch)


class MqttClient:
    """Use it with `async with`. Nothing here ever makes its caller wait for the broker.

    Sessions are clean and most messages are sent at QoS 0: TCP loses one only along with its
    connection, which both sides have to survive anyway.
    """

    def __init__(self, broker: Broker, purpose: str) -> None:
        self.broker = broker
        self.dropped = 0
        """Messages that were never sent, because the broker was away or too slow."""
        self.plan_visit: Callable[[str], SessionConfig] = lambda client_id: SessionConfig()
        self.on_change: Callable[[bool], None] = lambda is_up: None
        self.on_message: Callable[[str, bytes], None] = lambda topic, payload: None
        self._name = f"the broker at {broker.address} ({purpose})"
        self._client: aiomqtt.Client | None = None
        self._visit = SessionConfig()
        self._sending: set[asyncio.Task[None]] = set()
        self._held: deque[tuple[str, bytes]] = deque()
        self._has_held = asyncio.Event()
        self._holds_none = asyncio.Event()
        self._holds_none.set()
        self._complaint = ""
        self._advice = " (check the address, and whether it is for mqtt:// or mqtts://)"

    async def __aenter__(self) -> Self:
        """Raises `BrokerUnusable` for a refused login or certificate, but not for absence."""
        self._first_attempt: asyncio.Future[str | None] = asyncio.Future()
        self._keeper = asyncio.create_task(self._keep_connected())
        await asyncio.wait([self._first_attempt], timeout=_FIRST_ATTEMPT_SECONDS)
        if self._first_attempt.done() and (refusal := self._first_attempt.result()):
            await self.__aexit__()
            raise BrokerUnusable(refusal)
        self._first_attempt.cancel()
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._visit.last_words:
            self.send(*self._visit.last_words)  # A clean disconnection discards the will.
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_FAREWELL_SECONDS):
                if self._sending:
                    await asyncio.wait(self._sending)
                if self.is_up:
                    await self._holds_none.wait()
        # A frozen broker never acknowledges the disconnection, and a second cancel ends that wait.
        while not self._keeper.done():
            self._keeper.cancel()
            await asyncio.wait([self._keeper], timeout=_FAREWELL_SECONDS)

    @property
    def is_up(self) -> bool:
        return self._client is not None

    def send(self, topic: str, payload: bytes) -> None:
        """At most once, and in order."""
        if self._client is None or len(self._sending) >= _MAX_IN_FLIGHT:
            self.dropped += 1
            return
        sending = asyncio.create_task(self._publish(self._client, topic, payload))
        self._sending.add(sending)
        sending.add_done_callback(self._sending.discard)

    def send_surely(self, topic: str, payload: bytes) -> None:
        """At least once: it is held in memory until a broker has acknowledged it."""
        if len(self._held) >= _MAX_HELD:
            self.dropped += 1
            return
        self._held.append((topic, payload))
        self._has_held.set()
        self._holds_none.clear()

    async def _keep_connected(self) -> None:
        delay = _FIRST_RETRY_SECONDS
        while True:
            try:
                # A new client each time: one that is used again may believe itself connected.
                async with self._new_client() as client:
                    delay = _FIRST_RETRY_SECONDS
                    await self._stay(client)
            except (aiomqtt.MqttError, OSError) as error:
                self._note_failure(error)
            await asyncio.sleep(random.uniform(delay / 2, delay))
            delay = min(2 * delay, _LAST_RETRY_SECONDS)

    def _new_client(self) -> aiomqtt.Client:
        # Whoever knew this id could take it, and so cut us off.
        client_id = secrets.token_hex(11)
        self._visit = self.plan_visit(client_id)
        broker, last_words, deliver = self.broker, self._visit.last_words, self._deliver

        class Doorstep(asyncio.Queue[aiomqtt.Message]):
            """Hands each message on at once. Iterating takes several turns of the loop for each."""

            def put_nowait(self, message: aiomqtt.Message) -> None:
                deliver(message)

        client = _Client(
            broker.host,
            broker.port,
            username=broker.username,
            password=broker.password,
            identifier=client_id,
            protocol=aiomqtt.ProtocolVersion.V5,
            will=aiomqtt.Will(self._whole(last_words[0]), last_words[1]) if last_words else None,
            keepalive=_KEEPALIVE_SECONDS,
            tls_context=broker.tls,
            queue_type=Doorstep,
            # Without it, a second small message waits 40 ms behind the first.
            socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        )
        client.pending_calls_threshold = 2 * _MAX_IN_FLIGHT
        return client

    async def _stay(self, client: aiomqtt.Client) -> None:
        """Raises `MqttError` when the connection is lost."""
        for topic in self._visit.subscriptions:
            await client.subscribe(self._whole(topic))
        logger.info("connected to %s", self._name)
        self._client, self._complaint, self._advice = client, "", ""
        forwarding = asyncio.create_task(self._forward_held(client))
        try:
            if not self._first_attempt.done():
                self._first_attempt.set_result(None)
            self.on_change(True)
            with contextlib.suppress(aiomqtt.MqttError):
                await anext(client.messages)  # None comes this way; it only waits for the end.
            raise aiomqtt.MqttError("it was cut")
        finally:
            self._client = None
            for task in (forwarding, *self._sending):
                task.cancel()
            self.on_change(False)

    async def _publish(self, client: aiomqtt.Client, topic: str, payload: bytes) -> None:
        with contextlib.suppress(aiomqtt.MqttError):  # `_stay` hears of it too.
            await client.publish(self._whole(topic), payload, timeout=math.inf)

    async def _forward_held(self, client: aiomqtt.Client) -> None:
        with contextlib.suppress(aiomqtt.MqttError):
            while await self._has_held.wait():
                while self._held:
                    topic, payload = self._held[0]
                    await client.publish(self._whole(topic), payload, qos=1, timeout=math.inf)
                    self._held.popleft()
                self._has_held.clear()
                self._holds_none.set()

    def _deliver(self, message: aiomqtt.Message) -> None:
        try:
            self.on_message(message.topic.value[len(self.broker.prefix) + 1 :], message.payload)
        except Exception:
            logger.exception("a message from %s could not be handled", self._name)

    def _note_failure(self, error: Exception) -> None:
        refusal = self._refusal(error)
        complaint = refusal or f"no connection to {self._name}: {error}{self._advice}"
        if not self._first_attempt.done():
            self._first_attempt.set_result(refusal)
            if refusal:
                return
        if complaint != self._complaint:
            self._complaint = complaint
            logger.warning("%s; trying again", complaint)

    def _refusal(self, error: Exception) -> str | None:
        broker = self.broker
        if getattr(getattr(error, "rc", None), "value", None) in _BAD_LOGIN:
            who = f"the login of {broker.username}" if broker.username else "an anonymous login"
            return f"the broker at {broker.address} refused {who}; check the user and the password"
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            cause = str(error).partition("verify failed: ")[2].partition(" (")[0].rstrip(".")
            remedy = "check the host's name, or name its authority with --broker-ca"
            return f"cannot trust the broker at {broker.address}: {cause}; {remedy}"
        return None

    def _whole(self, topic: str) -> str:
        return f"{self.broker.prefix}/{topic}"
