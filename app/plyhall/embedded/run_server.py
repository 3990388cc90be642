"""Runs a server in a home: wires it to a pool, records its address, and waits to be stopped."""

import asyncio
import contextlib
import gc
import os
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
from plyhall_server.server import CannotListen, RunningServer, Settings, run_server
from plyhall_server.store.engine.database import DatabaseUnusable, digest

# Another command's look at the lock holds it for an instant.
_SECONDS_FOR_THE_LOCK = 5
_SECONDS_FOR_THE_FIRST_SCREEN = 0.6
_SECONDS_BETWEEN_LOOKS = 0.02


async def host(
    home: Home,
    settings: Settings,
    pool: Pool,
    *,
    idle_seconds: float | None,
    on_ready: Callable[[RunningServer], None],
    broker: Broker | None = None,
) -> None:
    """`idle_seconds` makes it the embedded server, which exits after that long with no client."""
    embedded = idle_seconds is not None
    event_loop.allow_many_files()
    terminated = asyncio.Event()
    event_loop.on_termination(terminated.set)
    async with contextlib.AsyncExitStack() as cleanup:
        try:
            cleanup.enter_context(home.server_lock().acquire(_SECONDS_FOR_THE_LOCK))
            home.remove_record()
            await cleanup.enter_async_context(_after_the_first_screen(pool) if embedded else pool)
            serving = with_broker(settings, pool, broker) if broker else run_server(settings, pool)
            server = await cleanup.enter_async_context(serving)
        except Timeout:
            raise UserError(f"another server is using {home.path}") from None
        except (BrokerUnusable, CannotListen, DatabaseUnusable) as error:
            raise UserError(str(error)) from None
        gc.freeze()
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

        endings = [terminated.wait(), server.stop_requested.wait()]
        if idle_seconds is not None:
            endings.append(_deserted(server, idle_seconds))
        waits = list(map(asyncio.create_task, endings))
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()


@contextlib.asynccontextmanager
async def with_broker(
    settings: Settings, pool: Pool, broker: Broker
) -> AsyncIterator[RunningServer]:
    from plyhall_ai.workers.remote.metrics import FleetMetrics
    from plyhall_ai.workers.scheduler import Dispatcher
    from plyhall_protocol.mqtt.client import MqttClient

    # A connection each, so that a flood on the feed never stands in front of a job.
    job_link, feed_link = MqttClient(broker, "jobs"), MqttClient(broker, "feed")
    feed = Feed(feed_link.send, feed_link.send_surely)
    async with (
        Dispatcher(pool, job_link) as dispatcher,
        job_link,
        feed_link,
        run_server(settings, dispatcher, feed) as server,
    ):
        server.hall.metrics.add(FleetMetrics(dispatcher, feed_link))
        yield server


@contextlib.asynccontextmanager
async def _after_the_first_screen(pool: Pool) -> AsyncIterator[Pool]:
    """Workers that load take every core, just as a client is drawing. A job starts them at once."""

    async def start() -> None:
        deadline = time.monotonic() + _SECONDS_FOR_THE_FIRST_SCREEN
        while not pool.waiting and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        await cleanup.enter_async_context(pool)

    async with contextlib.AsyncExitStack() as cleanup:
        starting = asyncio.create_task(start())
        try:
            yield pool
        finally:
            starting.cancel()


async def _deserted(server: RunningServer, idle_seconds: float) -> Literal[True]:
    doorway = server.doorway
    while doorway.sockets or time.monotonic() - doorway.last_visit < idle_seconds:  # noqa: ASYNC110
        await asyncio.sleep(idle_seconds / 20)
    return True
