"""Runs a worker: wires a pool to a broker, and waits to be stopped."""

import asyncio
import contextlib
import logging
import tempfile
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

from plyhall.runtime import event_loop
from plyhall_ai.workers.local.pool import Pool
from plyhall_ai.workers.remote.remote_worker import RemoteWorker
from plyhall_clients.errors import UserError
from plyhall_protocol.mqtt.broker import Broker, BrokerUnusable
from plyhall_protocol.mqtt.client import MqttClient

logger = logging.getLogger(__name__)


async def lend(pool: Pool, broker: Broker, health_file: Path | None) -> None:
    """The first signal lets the jobs in hand finish. A second hands them back at once."""
    signals: asyncio.Queue[None] = asyncio.Queue()
    event_loop.on_termination(lambda: signals.put_nowait(None))
    link = MqttClient(broker, "jobs")
    lender = RemoteWorker(pool, link)
    async with contextlib.AsyncExitStack() as cleanup:
        if health_file:
            _check_writable(health_file)
            lender.on_heartbeat = lambda: _touch(health_file)
        await cleanup.enter_async_context(pool)
        if not await _before_a_signal(pool.ready(), signals):
            return
        try:
            await cleanup.enter_async_context(link)
        except BrokerUnusable as error:
            raise UserError(str(error)) from None
        cleanup.callback(asyncio.create_task(lender.keep_announcing()).cancel)
        print(f"Lending through {broker.address}; slots: {pool.slots}", flush=True)
        await signals.get()
        logger.info("finishing the jobs in hand; a second signal hands them back")
        await _before_a_signal(lender.finish(), signals)


async def _before_a_signal(work: Coroutine[Any, Any, None], signals: asyncio.Queue[None]) -> bool:
    """Whether the work was done before one came."""
    tasks = asyncio.create_task(work), asyncio.create_task(signals.get())
    done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in tasks:
        task.cancel()
    return tasks[1] not in done


def _check_writable(path: Path) -> None:
    """The file itself is not touched, for nothing is healthy yet."""
    try:
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}; check --health-file") from None


def _touch(path: Path) -> None:
    with contextlib.suppress(OSError):  # Whoever watches the file will notice.
        path.touch()
