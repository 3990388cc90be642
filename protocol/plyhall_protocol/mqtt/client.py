"""An MQTT client that reconnects by itself. No other module imports aiomqtt."""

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
from typing import Any, Self, TypeAlias

import aiomqtt

from plyhall_protocol.mqtt.broker import Broker, BrokerUnusable

logger = logging.getLogger(__name__)

_KEEPALIVE_SECONDS = 5
_FIRST_ATTEMPT_SECONDS = 3.0
_SHUTDOWN_SECONDS = 1.0
_MIN_RETRY_SECONDS, _MAX_RETRY_SECONDS = 0.1, 2.0
_MAX_IN_FLIGHT = 1000
_MAX_OUTBOX = 10_000
_BAD_LOGIN_CODES = (134, 135)
_ACL_HINT = "check its ACL, and the user and the path in --broker"

_Queue: TypeAlias = asyncio.Queue[aiomqtt.Message]


@dataclass(frozen=True)
class SessionConfig:
    """The subscriptions and last will of one connection. Topics omit the broker's prefix."""

    subscriptions: Sequence[str] = ()
    last_will: tuple[str, bytes] | None = None
    """A topic and payload, published when the client leaves, or by the broker if it dies."""


class _Client(aiomqtt.Client):
    """Mends aiomqtt through its private methods, as it gives no access to its paho client."""

    def __init__(self, *args: Any, on_refusal: Callable[[str], None], **options: Any) -> None:
        super().__init__(*args, **options)
        self._on_refusal = on_refusal

    def publish_now(self, topic: str, payload: bytes) -> bool:
        """Writes at QoS 0 without a task. It declines while the socket is full."""
        if self._client.want_write():
            return False
        self._client.publish(topic, payload)
        self._write()
        return True

    def _write(self) -> None:
        try:
            self._client.loop_write()
        except Exception as error:
            if not self._disconnected.done():
                self._disconnected.set_exception(error)

    def _on_publish(
        self, client: Any, userdata: Any, mid: int, reason_code: Any, properties: Any
    ) -> None:
        """aiomqtt ignores the reason code, and so would treat a refusal as a delivery."""
        if reason_code.is_failure:
            self._on_refusal(str(reason_code))
        super()._on_publish(client, userdata, mid, reason_code, properties)

    def _on_socket_register_write(self, client: Any, userdata: Any, sock: Any) -> None:
        """Watches the socket only if it is full. May be called from the connecting thread.

        aiomqtt defers adding the writer, and would then watch whatever has taken the descriptor.
        """

        def watch() -> None:
            if sock.fileno() >= 0 and client.want_write():
                self._write()  # It nearly always fits, and a broken socket is found here.
            if sock.fileno() >= 0 and client.want_write():
                self._loop.add_writer(sock.fileno(), self._write)

        self._loop.call_soon_threadsafe(watch)


def _delivering_queue(deliver: Callable[[aiomqtt.Message], None]) -> type[_Queue]:
    """A queue that passes each message on, since reading `Client.messages` costs a task each."""

    class DeliveringQueue(_Queue):
        def put_nowait(self, message: aiomqtt.Message) -> None:
            asyncio.get_running_loop().call_soon(deliver, message)

    return DeliveringQueue


class MqttClient:
    """Stays connected to a broker inside `async with`. Publishing never waits for the broker.

    Sessions are clean and most messages are sent at QoS 0: TCP loses one only along with its
    connection, which both sides have to survive anyway.
    """

    def __init__(
        self,
        broker: Broker,
        purpose: str,
        *,
        configure_session: Callable[[str], SessionConfig] = lambda client_id: SessionConfig(),
        on_connection_change: Callable[[bool], None] = lambda is_connected: None,
        on_message: Callable[[str, bytes], None] = lambda topic, payload: None,
    ) -> None:
        self.broker = broker
        self.dropped = 0
        """Messages that were never sent, because the broker was down, slow or refused them."""
        self._configure_session = configure_session
        self._on_connection_change = on_connection_change
        self._on_message = on_message
        self._name = f"the broker at {broker.address} ({purpose})"
        self._client: _Client | None = None
        self._session = SessionConfig()
        self._checked_roots: set[str] = set()
        self._sending: set[asyncio.Task[None]] = set()
        self._outbox: deque[tuple[str, bytes]] = deque()
        self._outbox_filled = asyncio.Event()
        self._outbox_empty = asyncio.Event()
        self._outbox_empty.set()
        self._last_warning = ""
        self._hint = " (check the address, and whether it is for mqtt:// or mqtts://)"

    async def __aenter__(self) -> Self:
        """Raises `BrokerUnusable` for a refused login, certificate or subscription."""
        self._first_attempt: asyncio.Future[str | None] = asyncio.Future()
        self._connection_task = asyncio.create_task(self._keep_connected())
        await asyncio.wait([self._first_attempt], timeout=_FIRST_ATTEMPT_SECONDS)
        if self._first_attempt.done() and (refusal := self._first_attempt.result()):
            await self.__aexit__()
            raise BrokerUnusable(refusal)
        self._first_attempt.cancel()
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._session.last_will:
            self.publish(*self._session.last_will)  # A clean disconnection discards the will.
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_SHUTDOWN_SECONDS):
                if self._sending:
                    await asyncio.wait(self._sending)
                if self.is_connected:
                    await self._outbox_empty.wait()
        # A frozen broker never acknowledges the disconnection, and a second cancel ends that wait.
        while not self._connection_task.done():
            self._connection_task.cancel()
            await asyncio.wait([self._connection_task], timeout=_SHUTDOWN_SECONDS)

    @property
    def is_connected(self) -> bool:
        return self._client is not None

    def publish(self, topic: str, payload: bytes) -> None:
        """Publishes at most once, and in order."""
        if self._client is None or len(self._sending) >= _MAX_IN_FLIGHT:
            self.dropped += 1
            return
        is_next = not self._sending and topic.partition("/")[0] in self._checked_roots
        if is_next and self._client.publish_now(self._with_prefix(topic), payload):
            return
        sending = asyncio.create_task(self._publish(self._client, topic, payload))
        self._sending.add(sending)
        sending.add_done_callback(self._sending.discard)

    def publish_reliably(self, topic: str, payload: bytes) -> None:
        """Publishes at least once (QoS 1): the message stays in memory until it is acknowledged."""
        if len(self._outbox) >= _MAX_OUTBOX:
            self.dropped += 1
            return
        self._outbox.append((topic, payload))
        self._outbox_filled.set()
        self._outbox_empty.clear()

    async def _keep_connected(self) -> None:
        delay = _MIN_RETRY_SECONDS
        while True:
            try:
                # A new client each time: a reused one may wrongly report that it is connected.
                async with self._new_client() as client:
                    await self._subscribe(client)
                    delay = _MIN_RETRY_SECONDS
                    await self._run_session(client)
            except (aiomqtt.MqttError, OSError, BrokerUnusable) as error:
                self._on_connection_error(error)
            await asyncio.sleep(random.uniform(delay / 2, delay))
            delay = min(2 * delay, _MAX_RETRY_SECONDS)

    def _new_client(self) -> _Client:
        # It is random, because whoever connects with the same id disconnects this client.
        client_id = secrets.token_hex(11)
        self._session = self._configure_session(client_id)
        broker, last_will = self.broker, self._session.last_will
        client = _Client(
            broker.host,
            broker.port,
            username=broker.username,
            password=broker.password,
            identifier=client_id,
            protocol=aiomqtt.ProtocolVersion.V5,
            will=aiomqtt.Will(self._with_prefix(last_will[0]), last_will[1]) if last_will else None,
            keepalive=_KEEPALIVE_SECONDS,
            tls_context=broker.tls,
            queue_type=_delivering_queue(self._deliver),
            on_refusal=self._on_publish_refused,
            # Without it, a second small message waits 40 ms behind the first.
            socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        )
        client.pending_calls_threshold = 2 * _MAX_IN_FLIGHT
        return client

    async def _subscribe(self, client: aiomqtt.Client) -> None:
        for topic in map(self._with_prefix, self._session.subscriptions):
            (code,) = await client.subscribe(topic)
            if not isinstance(code, int) and code.is_failure:
                raise BrokerUnusable(f"{self._name} refused a subscription: {code}; {_ACL_HINT}")

    async def _run_session(self, client: _Client) -> None:
        """Raises `MqttError` when the connection is lost."""
        self._checked_roots.clear()
        logger.info("connected to %s", self._name)
        self._client, self._last_warning, self._hint = client, "", ""
        draining = asyncio.create_task(self._drain_outbox(client))
        try:
            if not self._first_attempt.done():
                self._first_attempt.set_result(None)
            self._on_connection_change(True)
            with contextlib.suppress(aiomqtt.MqttError):
                await anext(client.messages)  # The queue stays empty, so this awaits the end.
            raise aiomqtt.MqttError("it was cut")
        finally:
            self._client = None
            for task in (draining, *self._sending):
                task.cancel()
            self._on_connection_change(False)

    async def _publish(self, client: aiomqtt.Client, topic: str, payload: bytes) -> None:
        # A broker reports a refusal only at QoS 1, so the first message under each root uses that.
        root = topic.partition("/")[0]
        qos = 0 if root in self._checked_roots else 1
        self._checked_roots.add(root)
        with contextlib.suppress(aiomqtt.MqttError):  # `_run_session` sees the disconnection too.
            await client.publish(self._with_prefix(topic), payload, qos, timeout=math.inf)

    async def _drain_outbox(self, client: aiomqtt.Client) -> None:
        with contextlib.suppress(aiomqtt.MqttError):
            while await self._outbox_filled.wait():
                while self._outbox:
                    topic, payload = self._outbox[0]
                    await client.publish(self._with_prefix(topic), payload, qos=1, timeout=math.inf)
                    self._outbox.popleft()
                self._outbox_filled.clear()
                self._outbox_empty.set()

    def _deliver(self, message: aiomqtt.Message) -> None:
        if not self.is_connected:
            return  # It came between two subscriptions, and no answer could be sent yet.
        try:
            self._on_message(message.topic.value[len(self.broker.prefix) + 1 :], message.payload)
        except Exception:
            logger.exception("a message from %s could not be handled", self._name)

    def _on_publish_refused(self, reason: str) -> None:
        """The message is not sent again, since it would block the outbox for ever."""
        self.dropped += 1
        logger.error("%s refused a message: %s; %s", self._name, reason, _ACL_HINT)

    def _on_connection_error(self, error: Exception) -> None:
        refusal = self._refusal(error)
        warning = refusal or f"no connection to {self._name}: {error}{self._hint}"
        if not self._first_attempt.done():
            self._first_attempt.set_result(refusal)
            if refusal:
                return
        if warning != self._last_warning:
            self._last_warning = warning
            logger.warning("%s; trying again", warning)

    def _refusal(self, error: Exception) -> str | None:
        broker = self.broker
        if isinstance(error, BrokerUnusable):
            return str(error)
        if getattr(getattr(error, "rc", None), "value", None) in _BAD_LOGIN_CODES:
            who = f"the login of {broker.username}" if broker.username else "an anonymous login"
            return f"the broker at {broker.address} refused {who}; check the user and the password"
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            cause = str(error).partition("verify failed: ")[2].partition(" (")[0].rstrip(".")
            remedy = "check the host's name, or name its authority with --broker-ca"
            return f"cannot trust the broker at {broker.address}: {cause}; {remedy}"
        return None

    def _with_prefix(self, topic: str) -> str:
        return f"{self.broker.prefix}/{topic}"
