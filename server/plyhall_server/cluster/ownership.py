"""Finds which node owns something, and takes over what has no owner."""

import asyncio
import contextlib
import logging
import zlib
from collections.abc import AsyncIterator, Collection
from functools import partial
from typing import Final

from plyhall_protocol.errors import RequestError
from plyhall_server.api.handlers.context import Services
from plyhall_server.cluster.metrics import ClusterMetrics
from plyhall_server.cluster.network import Network
from plyhall_server.cluster.tasks import Tasks
from plyhall_server.store.engine.committer import Write
from plyhall_server.store.engine.fence import ScopedChange
from plyhall_server.store.queries import claims
from plyhall_server.store.queries.table_finder import TableFinder
from plyhall_server.table.state import Table

logger = logging.getLogger(__name__)

_POLL_SECONDS: Final = 0.05
_LOCK_POLL_SECONDS: Final = 0.01
_SECONDS_FOR_OWN_SHARE: Final = 0.5
"""Then a node takes the shares of the others too, as some of them may have failed as well."""
_SECONDS_BETWEEN_SWEEPS: Final = 30.0
_KEYS_PER_COMMIT: Final = 500


class Ownership:
    """A node's claims. It never gives up one that is in use, except by leaving the cluster."""

    def __init__(
        self, services: Services, network: Network, tasks: Tasks, metrics: ClusterMetrics
    ) -> None:
        self._services = services
        self._store = services.store
        self._network = network
        self._node = network.node
        self._tasks = tasks
        self._metrics = metrics
        self._finder = TableFinder(self._store, claims.owners_of_tables)
        self._held: set[str] = set()
        """The keys that this node has claimed and restored."""
        self._adopting = asyncio.Lock()
        self._needs_sweep = asyncio.Event()
        self._finished: list[str] = []
        services.tables.close_listeners.append(self._on_table_closed)
        network.beat_listeners.append(self._release_finished)

    async def owner_of_table(self, table_id: str) -> str:
        """Waits until a table has an owner. Any node can answer for one that is not in play."""
        while table_id not in self._services.tables:
            if owner := (await self._finder.find(table_id)).get(table_id, self._node):
                return owner
            self.sweep_soon()
            await asyncio.sleep(_POLL_SECONDS)
        return self._node

    async def owner_of(self, key: str) -> str | None:
        if key in self._held:
            return self._node
        return (await self._store.look_up(claims.owners, [key])).get(key)

    async def claim(self, key: str) -> str:
        """Takes over a user's matches or a tournament, unless a node has. Returns the owner."""

        async def adopt() -> None:
            async with self._adopting:
                await self._adopt([key])

        while not (owner := await self.owner_of(key)):
            await asyncio.shield(self._tasks.start(adopt()))
        return owner

    async def settle(self, table_id: str | None) -> None:
        """Waits until what the database already gives to this node is also in its memory."""
        tables = self._services.tables
        if table_id not in tables:
            await tables.finish_opening(table_id or "")
            async with self._adopting:
                pass

    @contextlib.asynccontextmanager
    async def lock(self, name: str) -> AsyncIterator[None]:
        """Holds a claim for a moment. It ends with the node, so a failure cannot leave it held."""
        key = f"lock/{zlib.crc32(name.encode())}"
        try:
            while not await self._insert([key]):  # noqa: ASYNC110
                await asyncio.sleep(_LOCK_POLL_SECONDS)
            yield
        finally:
            self._release([key])

    def sweep_soon(self) -> None:
        self._needs_sweep.set()

    async def keep_sweeping(self) -> None:
        """Adopts whatever is unfinished and has no owner, sharing it with the other nodes."""
        while True:
            self._needs_sweep.clear()
            try:
                if await self._sweep(own_share_only=True):
                    await asyncio.sleep(_SECONDS_FOR_OWN_SHARE)
                    await self._sweep(own_share_only=False)
            except RequestError:  # The database cannot be read.
                self.sweep_soon()
            except Exception:
                logger.exception("tables without an owner could not be taken over")
            await asyncio.sleep(_POLL_SECONDS)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_SECONDS_BETWEEN_SWEEPS):
                    await self._needs_sweep.wait()

    async def _sweep(self, *, own_share_only: bool) -> bool:
        """Returns whether it left anything to the others."""
        keys = unclaimed = await self._store.read(claims.unclaimed)
        if own_share_only:
            links = self._network.links.values()
            nodes = sorted([self._node, *(link.node for link in links if link.is_up)])
            own = nodes.index(self._node)
            keys = [key for key in keys if zlib.crc32(key.encode()) % len(nodes) == own]
        for first in range(0, len(keys), _KEYS_PER_COMMIT):
            async with self._adopting:
                await self._adopt(keys[first : first + _KEYS_PER_COMMIT])
        return len(keys) < len(unclaimed)

    async def _adopt(self, keys: Collection[str]) -> None:
        services = self._services
        if not (won := await self._insert(keys) - self._held):
            return
        while True:
            with contextlib.suppress(RequestError):  # It is ours now, so an outage only delays it.
                adopted = await services.tables.restore(won)
                break
        while True:
            with contextlib.suppress(RequestError):
                await services.tournaments.restore(won)
                break
        self._held |= won
        self._metrics.tables_adopted.inc(adopted)
        if adopted:
            logger.info("took over %d tables", adopted)

    async def _insert(self, keys: Collection[str]) -> set[str]:
        change = ScopedChange(partial(claims.claim, node=self._node, keys=keys))
        owners: dict[str, str] = await self._store.writer.write(change)
        return {key for key, owner in owners.items() if owner == self._node}

    def _on_table_closed(self, table: Table) -> None:
        if claims.shared_key(table.setup) is None:
            self._finished.append(table.id)

    def _release_finished(self) -> None:
        if self._finished:
            self._held.difference_update(self._finished)
            self._release(self._finished)
            self._finished = []

    def _release(self, keys: Collection[str]) -> None:
        change = ScopedChange(partial(claims.release, node=self._node, keys=keys))
        self._store.writer.submit(Write(change, (), lambda _: None))
