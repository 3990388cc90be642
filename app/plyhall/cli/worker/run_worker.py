"""Runs a remote worker: connects a pool to a broker, and waits for a signal to stop."""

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

logger = logging.getLogger(__name__)


async def run_worker(pool: Pool, broker: Broker, health_file: Path | None) -> None:
    """The first signal lets the running jobs finish. A second hands them back at once."""
    signals: asyncio.Queue[None] = asyncio.Queue()
    event_loop.on_termination(lambda: signals.put_nowait(None))
    worker = RemoteWorker(pool, broker, on_heartbeat=lambda: _touch(health_file))
    if health_file:
        _check_writable(health_file)
    async with contextlib.AsyncExitStack() as cleanup:
        await cleanup.enter_async_context(pool)
        if not await _run_until_signal(pool.ready(), signals):
            return
        try:
            await cleanup.enter_async_context(worker)
        except BrokerUnusable as error:
            raise UserError(str(error)) from None
        print(f"Taking jobs through {broker.address}; slots: {pool.slots}", flush=True)
        await signals.get()
        logger.info("finishing the running jobs; a second signal hands them back")
        await _run_until_signal(worker.finish(), signals)


async def _run_until_signal(work: Coroutine[Any, Any, None], signals: asyncio.Queue[None]) -> bool:
    """Runs `work` until a signal arrives, and returns whether it finished first."""
    tasks = asyncio.create_task(work), asyncio.create_task(signals.get())
    done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in tasks:
        task.cancel()
    return tasks[1] not in done


def _check_writable(path: Path) -> None:
    """Checks the folder and leaves the file alone, since the worker is not healthy yet."""
    try:
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}; check --health-file") from None


def _touch(path: Path | None) -> None:
    if path:
        with contextlib.suppress(OSError):  # The health check will notice the stale file.
            path.touch()
