"""The one writer. It commits whatever has queued up as a single transaction, so that a thousand
tables share the wait for the disk.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeAlias

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from plyhall_server.metrics import Metrics
from plyhall_server.store import schema
from plyhall_server.store.database import insert_if_new
from plyhall_server.store.errors import cause_of, is_outage

logger = logging.getLogger(__name__)

EventRow: TypeAlias = tuple[str, int, int, float, str]
"""The columns of `schema.events`, in order."""
Change: TypeAlias = Callable[[sa.Connection], Any]

# Larger batches are cheaper for each move, and no clock runs meanwhile. But every answer waits this
# long, and benchmarks/move_cost.py holds both sides of that trade to a target.
_GATHERING_SECONDS = 0.02
_FIRST_RETRY_SECONDS = 0.05
_LAST_RETRY_SECONDS = 1.0


@dataclass(slots=True)
class _Write:
    change: Change | None
    rows: Sequence[EventRow]
    done: asyncio.Future[Any]


class Writer:
    def __init__(self, engine: sa.Engine, metrics: Metrics) -> None:
        self.healthy = True
        self.on_health_change: Callable[[bool], None] = lambda _: None
        self.is_busy: Callable[[], bool] = lambda: False
        """Gathering writes saves a busy server much CPU, but would only slow a quiet one."""
        self._engine = engine
        # Compiled once and run as it is, which spares SQLAlchemy its work on every row.
        self._insert_events = str(insert_if_new(schema.events).compile(engine))
        self._metrics = metrics
        self._connection: sa.Connection | None = None
        self._thread = ThreadPoolExecutor(1, "plyhall-writer")
        self._queue: list[_Write] = []
        self._task: asyncio.Task[None] | None = None
        self._closed = False
        self._longest_commit = 0.0
        self._last_news = ""
        metrics.database_up.set_function(lambda: self.healthy)
        metrics.longest_commit.set_function(lambda: self._longest_commit)

    def write(self, change: Change | None, rows: Sequence[EventRow] = ()) -> asyncio.Future[Any]:
        """Gives what `change` returned, once it and `rows` are on disk.

        An outage delays the answer but never fails it. `change` may run more than once.
        """
        done = asyncio.get_running_loop().create_future()
        self._queue.append(_Write(change, rows, done))
        if self._task is None and not self._closed:
            self._task = asyncio.create_task(self._drain())
        return done

    async def finish(self, patience: float) -> None:
        """Waits for the queue to empty. What is given up on was never acknowledged."""
        try:
            async with asyncio.timeout(patience):
                while self._task:
                    await self._task
                    await asyncio.sleep(0)  # Lets each table send in its next queued command.
        except TimeoutError:
            logger.error("stopping with writes that the database never took")

    async def close(self) -> None:
        self._closed = True
        if self._task:
            self._task.cancel()
        await asyncio.get_running_loop().run_in_executor(self._thread, self._disconnect)
        self._thread.shutdown()

    async def _drain(self) -> None:
        try:
            while self._queue:
                if self.is_busy():
                    await asyncio.sleep(_GATHERING_SECONDS)
                batch, self._queue = self._queue, []
                await self._settle(batch)
        finally:
            self._task = None

    async def _settle(self, batch: list[_Write]) -> None:
        try:
            results = await self._commit_patiently(batch)
        except Exception as error:
            # The fault is in some write itself, and must not fail its neighbours.
            if len(batch) > 1:
                for write in batch:
                    await self._settle([write])
            elif not batch[0].done.cancelled():
                batch[0].done.set_exception(error)
            return
        for write, result in zip(batch, results, strict=True):
            if not write.done.cancelled():
                write.done.set_result(result)

    async def _commit_patiently(self, batch: list[_Write]) -> list[Any]:
        loop, delay = asyncio.get_running_loop(), _FIRST_RETRY_SECONDS
        while True:
            try:
                results = await loop.run_in_executor(self._thread, self._commit, batch)
            except DBAPIError as error:
                if not is_outage(error):
                    raise
                self._set_health(False, f"the database cannot write: {cause_of(error)}")
                await asyncio.sleep(delay)
                delay = min(2 * delay, _LAST_RETRY_SECONDS)
            else:
                self._set_health(True, "the database writes again")
                return results

    def _commit(self, batch: list[_Write]) -> list[Any]:
        started = time.perf_counter()
        connection = self._connection = self._connection or self._engine.connect()
        try:
            with connection.begin():
                results = [write.change(connection) if write.change else None for write in batch]
                if rows := [row for write in batch for row in write.rows]:
                    connection.exec_driver_sql(self._insert_events, rows)
        except Exception:
            connection.invalidate()
            self._disconnect()
            raise
        seconds = time.perf_counter() - started
        self._metrics.commit_time.observe(seconds)
        self._longest_commit = max(self._longest_commit, seconds)
        return results

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _set_health(self, healthy: bool, news: str) -> None:
        if news != self._last_news and not (healthy and self.healthy):
            self._last_news = news
            logger.log(logging.WARNING if healthy else logging.ERROR, news)
        if healthy != self.healthy:
            self.healthy = healthy
            self.on_health_change(healthy)
