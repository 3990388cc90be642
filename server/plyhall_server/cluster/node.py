"""One server's membership of a cluster, from taking a lease until it ends."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import AsyncIterator
from typing import Final

import sqlalchemy as sa

from plyhall_protocol.mqtt.broker import Broker, BrokerUnusable
from plyhall_server.api.handlers.context import Services
from plyhall_server.api.router import Router
from plyhall_server.cluster.calls import ClusterPeers
from plyhall_server.cluster.lease import Lease
from plyhall_server.cluster.link import BEATS_UNTIL_DOWN
from plyhall_server.cluster.metrics import ClusterMetrics
from plyhall_server.cluster.network import Network
from plyhall_server.cluster.ownership import Ownership
from plyhall_server.cluster.remote_clients import RemoteClients
from plyhall_server.cluster.router import ClusterRouter
from plyhall_server.cluster.tasks import Tasks
from plyhall_server.common.ids import derive_id
from plyhall_server.common.metrics import Metrics
from plyhall_server.store.engine.fence import Fence
from plyhall_server.store.queries.nodes import Member

logger = logging.getLogger(__name__)

_BEATS_PER_LEASE: Final = 20
_MAX_IDLE_SHARE_OF_LEASE: Final = 0.6
_FIRST_ECHO_SECONDS: Final = 5.0


class Node:
    """Wires a cluster's parts to a server. A server that loses its lease needs a new node."""

    _services: Services
    _ownership: Ownership

    def __init__(
        self, engine: sa.Engine, broker: Broker, lease_seconds: float, metrics: Metrics
    ) -> None:
        self.id, self._secret = derive_id(secrets.token_hex()), secrets.token_hex()
        self.fence = Fence(self.id, _MAX_IDLE_SHARE_OF_LEASE * lease_seconds)
        self.is_lost = asyncio.Event()
        """Set when its tables belong to others, or soon will, so that the server must stop."""
        self._broker = broker
        self._metrics = ClusterMetrics(metrics)
        self._tasks = Tasks()
        self._lease = Lease(engine, self.id, lease_seconds)
        self._network = Network(
            broker, self.id, self._secret, lease_seconds / _BEATS_PER_LEASE, self._metrics
        )
        self._has_members = asyncio.Event()
        self._has_left = False
        self.peers = ClusterPeers(
            self._network, self._tasks, lambda name: self._ownership.lock(name)
        )

        links = self._network
        self._metrics.servers.set_function(lambda: len(links.links) + 1)
        self._metrics.links_up.set_function(lambda: sum(k.is_up for k in links.links.values()))
        self._metrics.broker_up.set_function(lambda: links.hears_broker)
        self._metrics.lease_left.set_function(lambda: self._lease.seconds_left)

    @property
    def has_peers(self) -> bool:
        return bool(self._network.links)

    @contextlib.asynccontextmanager
    async def joined(self) -> AsyncIterator[None]:
        """Takes a lease. Raises `BrokerUnusable` or `DatabaseUnusable`."""
        async with contextlib.AsyncExitStack() as cleanup:
            cleanup.callback(self._lease.close)
            await cleanup.enter_async_context(self._network.connected())
            await self._hear_echo()
            await self._lease.take(self._secret)
            cleanup.push_async_callback(self._leave)
            logger.info("joined the cluster as server %s", self.id)
            yield

    async def start(self, services: Services) -> Router:
        """Links to the other servers, and begins to take over tables."""
        network, tasks = self._network, self._tasks
        self._services = services
        self._ownership = Ownership(services, network, tasks, self._metrics)
        RemoteClients(services, network, self._ownership, tasks)
        router = ClusterRouter(services, network, self._ownership, tasks, self._metrics)
        network.on_doubt = self._lease.renew_soon
        network.beat_listeners.append(self._check_reach)
        tasks.start(self._keep_lease())
        tasks.start(self.peers.shared_limits.keep_sharing())
        # Or its first clients would see a lobby that lacks the others' tables.
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(BEATS_UNTIL_DOWN * network.beat_seconds):
                await self._has_members.wait()
                while not all(link.is_up for link in network.links.values()):
                    await network.changed()
        tasks.start(self._ownership.keep_sweeping())
        return router

    async def hand_over(self, seconds: float) -> None:
        """Finishes the writes in progress, and frees all that it owns. Stop the tables first."""
        self._tasks.stop()
        await self._services.store.writer.finish(min(seconds, self._lease.seconds_left))
        await self._services.store.writer.close()  # It would take the lease's end for an outage.
        await self._leave()

    async def _leave(self) -> None:
        if not self._has_left:
            self._has_left = True
            self._tasks.stop()
            self._network.beat_listeners.clear()
            await self._lease.give_up()
            self._network.close_links()

    async def _hear_echo(self) -> None:
        try:
            async with asyncio.timeout(_FIRST_ECHO_SECONDS):
                while not self._network.hears_broker:
                    await self._network.changed()
        except TimeoutError:
            raise BrokerUnusable(
                f"a cluster needs the broker at {self._broker.address}; check that it is running, "
                f"and that its ACL lets this user read and write {self._broker.prefix}/servers/#"
            ) from None

    async def _keep_lease(self) -> None:
        try:
            await self._lease.keep(lambda: self._network.has_fresh_echo, self._on_members)
        except Exception:
            logger.exception("this server cannot renew its lease")
        self._lose("its lease was revoked")

    def _on_members(self, members: list[Member]) -> None:
        if self._network.set_members(members):
            self._ownership.sweep_soon()
        self._has_members.set()

    def _check_reach(self) -> None:
        links = self._network.links.values()
        # A cluster of one, as docker-compose.yml starts, has nobody to lose touch with.
        self._services.presence.note_outage(
            "broker", self.has_peers and not self._network.hears_broker
        )
        # While it hears another server, the database may be down for all, and play only pauses.
        is_alone = links and all(link.silent_beats > 1 and not link.is_up for link in links)
        if is_alone and self._lease.seconds_left < 0:
            self._lose("it is cut off")

    def _lose(self, cause: str) -> None:
        if not self.is_lost.is_set():
            logger.error("this server gives up its tables, as %s", cause)
            self.is_lost.set()
            self._tasks.stop()
