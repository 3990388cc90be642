"""Group commit: all queued writes go in one transaction, so tables share the wait for the disk.

It uses a bare thread and callbacks, since a task and an executor for each commit cost a lone table
more CPU than judging its move.
"""

import asyncio
import contextlib
import logging
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

import sqlalchemy as sa

from plyhall_server.common.metrics import Metrics
from plyhall_server.store.engine.committer import Change, Committer, Write
from plyhall_server.store.engine.fence import Fence

logger = logging.getLogger(__name__)

# Larger batches are cheaper for each move, and no clock runs meanwhile. But an answer may wait
# this long, and benchmarks/server/move_cost.py holds both sides of that trade to a target.
_COMMIT_DELAY_SECONDS = 0.025
# A commit that outlasts this many checks is an outage. They are counted and not timed, so that a
# pause of this process is not taken for one of the database.
_CHECKS_UNTIL_BLOCKED = 4
_CHECK_SECONDS = 0.5
_CLOSE_SECONDS = 2.0


class Writer:
    """Queues writes on the event loop, and hands them in batches to the committer's thread."""

    def __init__(self, engine: sa.Engine, metrics: Metrics, fence: Fence | None) -> None:
        self.healthy = True
        self.health_listeners: list[Callable[[bool], None]] = []
        self.delays_commits = False
        """Whether to wait for larger batches. It saves a busy server CPU, but slows a quiet one."""
        self._loop = asyncio.get_running_loop()
        self._committer = Committer(
            engine, metrics, lambda: self._post(self._set_health, False), fence
        )
        self._queue: list[Write] = []
        self._is_idle = True
        self._closed = False
        self._last_handed_over = 0.0
        self._checks_in_commit: int | None = None
        self._check_timer = self._loop.call_later(_CHECK_SECONDS, self._check_commit)
        self._batches: SimpleQueue[list[Write] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="plyhall-writer", daemon=True)
        self._thread.start()
        metrics.database_up.set_function(lambda: self.healthy)

    @property
    def waiting(self) -> int:
        """How many writes wait for the next batch."""
        return len(self._queue)

    def submit(self, write: Write) -> None:
        """Queues a write. Its `on_settled` is called on the loop; an outage only delays that."""
        self._queue.append(write)
        if self._is_idle:
            self._is_idle = False
            self._plan_batch()

    async def write(self, change: Change | None) -> Any:
        """Returns what `change` returned, once it is on disk."""
        settled = asyncio.Event()
        write = Write(change, (), lambda _: settled.set())
        self.submit(write)
        await settled.wait()
        if write.error:
            raise write.error
        return write.result

    async def finish(self, seconds: float) -> None:
        """Waits for the queue to empty. A write that times out was never acknowledged."""
        try:
            async with asyncio.timeout(seconds):
                while not self._is_idle:
                    await self.write(None)
        except TimeoutError:
            logger.error("stopping with writes that the database never took")

    async def close(self) -> None:
        self._closed = True
        self._committer.giving_up.set()
        self._batches.put(None)
        self._check_timer.cancel()
        await asyncio.to_thread(self._thread.join, _CLOSE_SECONDS)  # A blocked commit is left.

    def _check_commit(self) -> None:
        self._check_timer = self._loop.call_later(_CHECK_SECONDS, self._check_commit)
        if self._checks_in_commit is not None:
            self._checks_in_commit += 1
            if self._checks_in_commit > _CHECKS_UNTIL_BLOCKED and self.healthy:
                logger.error("the database cannot write: a commit is blocked")
                self._set_health(False)

    def _plan_batch(self) -> None:
        if self.delays_commits:
            # Time spent on the last batch counts, or a slow machine would make everyone wait twice.
            self._loop.call_at(self._last_handed_over + _COMMIT_DELAY_SECONDS, self._hand_over)
        else:
            self._loop.call_soon(self._hand_over)

    def _hand_over(self) -> None:
        self._last_handed_over = self._loop.time()
        batch, self._queue = self._queue, []
        self._checks_in_commit = 0
        self._batches.put(batch)

    def _work(self) -> None:
        """The writer thread's main loop."""
        while (batch := self._batches.get()) is not None:
            self._committer.settle(batch)
            self._post(self._notify, batch)
        self._committer.disconnect()

    def _notify(self, batch: list[Write]) -> None:
        if self._closed:
            return
        self._checks_in_commit = None
        self._set_health(True)
        for write in batch:
            try:
                write.on_settled(write)
            except Exception:
                logger.exception("a write could not be followed up")
        self._is_idle = not self._queue
        if self._queue:
            self._plan_batch()

    def _post(self, callback: Callable[..., None], *args: object) -> None:
        with contextlib.suppress(RuntimeError):  # A blocked commit may outlast the event loop.
            self._loop.call_soon_threadsafe(callback, *args)

    def _set_health(self, healthy: bool) -> None:
        if healthy == self.healthy:
            return
        self.healthy = healthy
        if healthy:
            logger.warning("the database writes again")
        for listener in self.health_listeners:
            listener(healthy)
