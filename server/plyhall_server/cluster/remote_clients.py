"""The owner's side of forwarding: other servers' clients, and their requests."""

import asyncio
import time
from collections import defaultdict
from typing import Final

from msgspec.structs import asdict

from plyhall_protocol.client import requests
from plyhall_protocol.client.codec import ENCODERS, BadFrame, decode_request
from plyhall_protocol.client.replies import Error, ServerMessage
from plyhall_server.api.handlers import play
from plyhall_server.api.handlers.context import RequestContext, Services
from plyhall_server.api.router import Router, guarded
from plyhall_server.cluster.link import Link
from plyhall_server.cluster.messages import Answer, Connected, Disconnected, Forward, Identity
from plyhall_server.cluster.network import Network
from plyhall_server.cluster.ownership import Ownership
from plyhall_server.cluster.subscriptions import resubscribe
from plyhall_server.cluster.tasks import Tasks
from plyhall_server.common.connection import ClientConnection

_LINGER_SECONDS: Final = 1.0
"""For a client's last request, such as a resignation, which may come in its closing packet."""


class RemoteConnection(ClientConnection):
    """A client of another server. Tables, matches and presence treat it as any other."""

    __slots__ = ("latest_lag", "link", "number", "tasks")
    is_remote = True

    def __init__(self, link: Link, number: int, identity: Identity) -> None:
        super().__init__(identity.address)
        self.link = link
        self.number = number
        self.latest_lag = 0.0
        self.tasks: set[asyncio.Task[None]] = set()
        self.copy(identity)

    def copy(self, identity: Identity) -> None:
        for name, value in asdict(identity).items():
            setattr(self, name, value)

    def send_frame(self, frame: bytes) -> None:
        if self.is_open:
            self.link.deliver(self.number, frame)

    def close(self) -> None:
        """Only its own server closes it."""

    @property
    def lag(self) -> float:
        return self.latest_lag

    def measure_lag(self) -> None:
        """Its own server does so when it forwards a `join`."""

    @property
    def unheard_seconds(self) -> float:
        return time.monotonic() - self.link.heard_at


class RemoteClients:
    """Keeps a `RemoteConnection` for every client of every server that this one hears."""

    def __init__(
        self, services: Services, network: Network, ownership: Ownership, tasks: Tasks
    ) -> None:
        self._services = services
        self._network = network
        self._ownership = ownership
        self._tasks = tasks
        self._router = Router(services)
        self._by_link: defaultdict[Link, dict[int, tuple[RemoteConnection, RequestContext]]] = (
            defaultdict(dict)
        )
        network.handlers[Connected] = self._on_connected
        network.handlers[Disconnected] = self._on_disconnected
        network.handlers[Forward] = self._on_forward
        network.late_listeners.append(self._on_late)
        network.down_listeners.append(self._on_down)

    def _on_connected(self, link: Link, message: Connected) -> None:
        services, known = self._services, self._by_link[link]
        if message.client in known:
            client, _ = known[message.client]
            client.copy(message.identity)
            services.presence.note_change(client)
        else:
            client = RemoteConnection(link, message.client, message.identity)
            share = services.cpu_quota.share_of(client)
            known[message.client] = client, RequestContext(services, client, "", share)
            services.presence.connect(client)

    def _on_disconnected(self, link: Link, message: Disconnected) -> None:
        self._disconnect(self._by_link[link].pop(message.client)[0])

    def _on_late(self, link: Link) -> None:
        seconds = (link.silent_beats + 1) * self._network.beat_seconds
        for client, _ in self._by_link[link].values():
            self._services.tables.excuse(client, seconds if link.silent_beats else 0)

    def _on_down(self, link: Link) -> None:
        for client, _ in self._by_link.pop(link, {}).values():
            self._disconnect(client)

    def _disconnect(self, client: RemoteConnection) -> None:
        self._services.presence.disconnect(client)
        for task in client.tasks:
            asyncio.get_running_loop().call_later(_LINGER_SECONDS, task.cancel)

    def _on_forward(self, link: Link, forward: Forward) -> None:
        tables, call = self._services.tables, forward.call
        if tables.is_stopping:
            return  # The edge sends it again to the next owner.
        client, context = self._by_link[link][forward.client]
        client.latest_lag = forward.lag
        try:
            message = decode_request(forward.frame)
        except BadFrame as bad:  # The edge is of a later version.
            refusal = Error(id=bad.request_id, code=bad.code, message=str(bad))
            link.send(Answer(call, ENCODERS[client.wire_format](refusal)))
            return
        assert isinstance(message, requests.Move | requests.Request)
        if isinstance(message, requests.Move) and message.table in client.table_ids:
            live = tables[message.table]
            play.move(context, live, message, lambda made: link.send(Answer(call, None, made)))
        else:
            task = self._tasks.start(self._answer(client, context, forward, message))
            client.tasks.add(task)
            task.add_done_callback(client.tasks.discard)

    async def _answer(
        self,
        client: RemoteConnection,
        context: RequestContext,
        forward: Forward,
        message: requests.Move | requests.Request,
    ) -> None:
        async with context.share.turn():
            pass
        await self._ownership.settle(getattr(message, "table", None))
        reply: ServerMessage | None = await context.share.metered(
            guarded(message, resubscribe(context, message))
            if forward.resumes
            else self._router.answer(context, message)
        )
        frame = None if reply is None else ENCODERS[client.wire_format](reply)
        client.link.send(Answer(forward.call, frame, not isinstance(reply, Error)))
