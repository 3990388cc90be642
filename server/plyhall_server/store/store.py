"""Runs queries off the event loop. The queries themselves are functions of a connection."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.common.metrics import Metrics
from plyhall_server.store.engine.fence import Fence, ScopedChange
from plyhall_server.store.engine.readers import Readers
from plyhall_server.store.engine.writer import Writer
from plyhall_server.store.errors import Refusal, cause_of, is_outage

logger = logging.getLogger(__name__)

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_HEALTH_CHECK_SECONDS = 1.0
# Long enough for a database's restart, and shorter than a client waits for its welcome.
TIMEOUT_SECONDS = 8.0
_READ_RETRY_SECONDS = 0.2
_THREADS_PER_QUEUE = 2
_CANNOT_READ = "the server cannot read its database"
_CANNOT_WRITE = "the server cannot write to its database; try again later, or tell its operator"
# The lock that storing a move takes.
_PROBE = sa.text("LOCK TABLE events IN ROW EXCLUSIVE MODE")


class Store:
    """The database as the server uses it. Writes go in batches.

    Reads have three queues, by cost, so that none waits behind those of a costlier kind.
    """

    def __init__(self, engine: sa.Engine, metrics: Metrics, fence: Fence | None = None) -> None:
        self.node = fence.node if fence else None
        """This server's id in its cluster, if it is in one."""
        self.writer = Writer(engine, metrics, fence)
        self._engine = engine
        self._look_ups = Readers(_THREADS_PER_QUEUE, "plyhall-look-up")
        self._reads = Readers(_THREADS_PER_QUEUE, "plyhall-read")
        self._scans = Readers(_THREADS_PER_QUEUE, "plyhall-scan")
        self._is_remote = engine.dialect.name != "sqlite"
        self._health_task = asyncio.create_task(self._health_check()) if self._is_remote else None

    async def look_up(
        self,
        query: Callable[Concatenate[sa.Connection, _Arguments], _Result],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Result:
        """Runs a query for a few rows by their keys, as a login or a new table needs."""
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await self._run(self._look_ups, lambda db: query(db, *args, **kwargs))
        except TimeoutError:
            raise RequestError(ErrorCode.UNAVAILABLE, _CANNOT_READ) from None

    async def read(
        self,
        query: Callable[Concatenate[sa.Connection, _Arguments], _Result],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Result:
        """Runs a query for one table's log or one match's plan."""
        return await self._run(self._reads, lambda db: query(db, *args, **kwargs))

    async def scan(
        self,
        query: Callable[Concatenate[sa.Connection, _Arguments], _Result],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Result:
        """Runs a query over many tables or users, such as a listing."""
        return await self._run(self._scans, lambda db: query(db, *args, **kwargs))

    async def write(
        self,
        change: Callable[Concatenate[sa.Connection, _Arguments], _Result],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Result:
        """Commits a change. In a long outage it withdraws the change and raises `RequestError`."""
        withdrawn = threading.Event()

        def unless_withdrawn(connection: sa.Connection) -> _Result | Refusal | None:
            try:
                return None if withdrawn.is_set() else change(connection, *args, **kwargs)
            except Refusal as refusal:
                return refusal

        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                result: _Result = await self.writer.write(unless_withdrawn)
        except TimeoutError:
            withdrawn.set()
            raise RequestError(ErrorCode.UNAVAILABLE, _CANNOT_WRITE) from None
        if isinstance(result, Refusal):
            raise result
        return result

    async def close(self) -> None:
        if self._health_task:
            self._health_task.cancel()
        await self.writer.close()
        for readers in (self._look_ups, self._reads, self._scans):
            readers.close()

    async def _run(self, readers: Readers, query: Callable[[sa.Connection], _Result]) -> _Result:
        def run() -> _Result:
            with self._engine.connect() as connection:
                return query(connection)

        deadline = time.monotonic() + (TIMEOUT_SECONDS if self._is_remote else 0)
        while True:
            try:
                return await readers.run(run)
            except DBAPIError as error:
                if not is_outage(error):
                    raise
                if time.monotonic() >= deadline:
                    logger.error("the database cannot be read: %s", cause_of(error))
                    raise RequestError(ErrorCode.UNAVAILABLE, _CANNOT_READ) from None
            await asyncio.sleep(_READ_RETRY_SECONDS)

    async def _health_check(self) -> None:
        """Probes the database, so that even an idle server notices an outage and locks it again."""
        while True:
            await asyncio.sleep(_HEALTH_CHECK_SECONDS)
            await self.writer.write(ScopedChange(lambda db: db.execute(_PROBE).close()))
