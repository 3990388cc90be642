"""Runs a server in a data folder: starts its pool, records its address, and waits for a stop."""

import asyncio
import contextlib
import gc
import os
import sys
import time
from collections.abc import AsyncIterator, Callable
from typing import Literal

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

# Another command holds the lock for an instant when it checks for a running server.
_LOCK_TIMEOUT_SECONDS = 5
_POOL_DELAY_SECONDS = 0.6
_POLL_SECONDS = 0.02
# A thread demands the GIL only after waiting this long, and waits afresh whenever the loop drops it
# for an instant. So this is well below a slice of long work, or commits would starve behind slices.
_GIL_SWITCH_SECONDS = 0.00025


async def serve_until_stopped(
    home: Home,
    settings: ServerSettings,
    pool: Pool,
    *,
    idle_seconds: float | None,
    on_ready: Callable[[RunningServer], None],
    broker: Broker | None = None,
) -> None:
    """With `idle_seconds` it is the embedded server, which exits after that long with no client."""
    embedded = idle_seconds is not None
    event_loop.allow_many_files()
    terminated = asyncio.Event()
    event_loop.on_termination(terminated.set)
    async with contextlib.AsyncExitStack() as cleanup:
        try:
            cleanup.enter_context(home.server_lock().acquire(_LOCK_TIMEOUT_SECONDS))
            home.remove_record()
            await cleanup.enter_async_context(_delayed_start(pool) if embedded else pool)
            serving = with_broker(settings, pool, broker) if broker else run_server(settings, pool)
            server = await cleanup.enter_async_context(serving)
        except Timeout:
            raise UserError(f"another server is using {home.path}") from None
        except (BrokerUnusable, CannotListen, DatabaseUnusable) as error:
            raise UserError(str(error)) from None
        gc.freeze()
        sys.setswitchinterval(_GIL_SWITCH_SECONDS)
        urls = server.local_url, server.url
        home.write_record(
            ServerRecord(
                os.getpid(),
                *urls,
                server.operator_key,
                this_build(),
                embedded,
                digest(settings.database),
            )
        )
        cleanup.callback(home.remove_record)
        on_ready(server)

        stop_conditions = [terminated.wait(), server.stop_requested.wait()]
        if idle_seconds is not None:
            stop_conditions.append(_until_idle(server, idle_seconds))
        waits = list(map(asyncio.create_task, stop_conditions))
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
