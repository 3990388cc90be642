"""Runs a server in a data folder: starts its pool, records its address, and waits for a stop."""

import asyncio
import contextlib
import gc
import logging
import os
import sys
import time
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from filelock import Timeout

from plyhall.runtime import event_loop
from plyhall.runtime.data_dir import Home, ServerRecord, this_build
from plyhall_ai.workers.local.pool import Pool
from plyhall_clients.errors import UserError
from plyhall_protocol.mqtt.broker import Broker, BrokerUnusable
from plyhall_server.live.feed import Feed
from plyhall_server.server import CannotListen, RunningServer, ServerSettings, run_server
from plyhall_server.store.engine.database import digest
from plyhall_server.store.errors import DatabaseUnusable

logger = logging.getLogger(__name__)

_REJOIN_SECONDS = 1.0
# Another command holds the lock for an instant when it checks for a running server.
_LOCK_TIMEOUT_SECONDS = 5
_POOL_DELAY_SECONDS = 0.6
_POLL_SECONDS = 0.02
# A thread demands the GIL only after waiting this long, and waits afresh whenever the loop drops it
# for an instant. So this is well below a slice of long work, or commits would starve behind slices.
_GIL_SWITCH_SECONDS = 0.00025


class Addresses(NamedTuple):
    """Where a server listens. `RunningServer` and its services say what each is."""

    url: str
    local_url: str
    web_url: str | None


async def serve_until_stopped(
    home: Home,
    settings: ServerSettings,
    pool: Pool,
    *,
    idle_seconds: float | None,
    on_ready: Callable[[Addresses], None],
    broker: Broker | None = None,
) -> None:
    """With `idle_seconds` it is the embedded server, which exits after that long with no client."""

    def announce(addresses: Addresses) -> None:
        write_record(home, settings, addresses, embedded=idle_seconds is not None)
        on_ready(addresses)

    with holding_home(home):
        await serve(settings, pool, broker, announce, lambda _: home.remove_record(), idle_seconds)


@contextlib.contextmanager
def holding_home(home: Home) -> Iterator[None]:
    try:
        lock = home.server_lock().acquire(_LOCK_TIMEOUT_SECONDS)
    except Timeout:
        raise UserError(f"another server is using {home.path}") from None
    with lock:
        home.remove_record()
        try:
            yield
        finally:
            home.remove_record()


def write_record(home: Home, settings: ServerSettings, at: Addresses, *, embedded: bool) -> None:
    key, database = settings.operator_key, digest(settings.database)
    home.write_record(
        ServerRecord(os.getpid(), at.local_url, at.url, key, this_build(), embedded, database)
    )


async def serve(
    settings: ServerSettings,
    pool: Pool,
    broker: Broker | None,
    on_ready: Callable[[Addresses], None],
    on_stopping: Callable[[RunningServer], None],
    idle_seconds: float | None = None,
) -> None:
    """Serves until it is stopped. A server that its cluster has dropped joins again, afresh."""
    event_loop.allow_many_files()
    terminated, has_served = asyncio.Event(), False
    event_loop.on_termination(terminated.set)
    async with pool if idle_seconds is None else _delayed_start(pool):
        while not (has_served and terminated.is_set()):
            serving = with_broker(settings, pool, broker) if broker else run_server(settings, pool)
            try:
                async with serving as server:
                    gc.freeze()
                    sys.setswitchinterval(_GIL_SWITCH_SECONDS)
                    if not has_served:
                        on_ready(Addresses(server.url, server.local_url, server.services.web_url))
                    has_served = True
                    await _until_over(server, terminated, idle_seconds)
                    if not server.lease_lost.is_set():
                        on_stopping(server)
                        break
                    settings = replace(settings, port=server.port, local_port=server.local_port)
                    gc.unfreeze()
            except (BrokerUnusable, CannotListen, DatabaseUnusable) as error:
                if not has_served:
                    raise UserError(str(error)) from None
                logger.error("cannot join the cluster again yet: %s", error)
                await asyncio.sleep(_REJOIN_SECONDS)


async def _until_over(
    server: RunningServer, terminated: asyncio.Event, idle_seconds: float | None
) -> None:
    conditions = [terminated.wait(), server.stop_requested.wait(), server.lease_lost.wait()]
    if idle_seconds is not None:
        conditions.append(_until_idle(server, idle_seconds))
    waits = list(map(asyncio.create_task, conditions))
    await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
    for wait in waits:
        wait.cancel()


@contextlib.asynccontextmanager
async def with_broker(
    settings: ServerSettings, pool: Pool, broker: Broker
) -> AsyncIterator[RunningServer]:
    """Runs a server with remote workers and a feed. Only this function imports the MQTT code."""
    from plyhall_ai.workers.remote.metrics import RemoteWorkerMetrics
    from plyhall_ai.workers.remote.registry import WorkerRegistry
    from plyhall_protocol.mqtt.client import MqttClient

    # The feed has its own connection, so that a burst of its messages never delays a job.
    async with (
        WorkerRegistry(pool, broker) as worker_registry,
        MqttClient(broker, "feed") as feed_mqtt,
        run_server(settings, pool, Feed(feed_mqtt.publish, feed_mqtt.publish_reliably)) as server,
    ):
        server.services.metrics.add(RemoteWorkerMetrics(worker_registry, feed_mqtt))
        yield server


@contextlib.asynccontextmanager
async def _delayed_start(pool: Pool) -> AsyncIterator[Pool]:
    """Starts the pool late, or at the first job, so that it does not slow the first screen."""

    async def start() -> None:
        deadline = time.monotonic() + _POOL_DELAY_SECONDS
        while not pool.waiting and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(_POLL_SECONDS)
        await cleanup.enter_async_context(pool)

    async with contextlib.AsyncExitStack() as cleanup:
        starting = asyncio.create_task(start())
        try:
            yield pool
        finally:
            starting.cancel()


async def _until_idle(server: RunningServer, idle_seconds: float) -> Literal[True]:
    endpoint = server.endpoint
    while endpoint.sockets or time.monotonic() - endpoint.last_disconnect < idle_seconds:  # noqa: ASYNC110
        await asyncio.sleep(idle_seconds / 20)
    return True
