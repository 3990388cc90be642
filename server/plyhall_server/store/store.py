"""Runs queries off the event loop. The queries themselves are functions of a connection."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.common.metrics import Metrics
from plyhall_server.store.engine.writer import Writer
from plyhall_server.store.errors import cause_of, is_outage

logger = logging.getLogger(__name__)

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_HEALTH_CHECK_SECONDS = 1.0
# Long enough for a database's restart, and shorter than a client waits for its welcome.
_READ_TIMEOUT_SECONDS = 8.0
_READ_RETRY_SECONDS = 0.2


class Store:
    """The database as the server uses it: reads on a thread pool, and writes in batches."""

    def __init__(self, engine: sa.Engine, metrics: Metrics) -> None:
        self.writer = Writer(engine, metrics)
        self._engine = engine
        self._readers = ThreadPoolExecutor(2, "plyhall-reader")
        self._is_remote = engine.dialect.name != "sqlite"
        self._health_task = asyncio.create_task(self._health_check()) if self._is_remote else None

    async def read(
        self,
        query: Callable[Concatenate[sa.Connection, _Arguments], _Result],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Result:
        def run() -> _Result:
            with self._engine.connect() as connection:
                return query(connection, *args, **kwargs)

        deadline = time.monotonic() + (_READ_TIMEOUT_SECONDS if self._is_remote else 0)
        while True:
            try:
                return await asyncio.get_running_loop().run_in_executor(self._readers, run)
            except DBAPIError as error:
                if not is_outage(error):
                    raise
                if time.monotonic() >= deadline:
                    logger.error("the database cannot be read: %s", cause_of(error))
                    raise RequestError(
                        ErrorCode.UNAVAILABLE, "the server cannot read its database"
                    ) from None
            await asyncio.sleep(_READ_RETRY_SECONDS)

    async def write(
        self,
        change: Callable[Concatenate[sa.Connection, _Arguments], _Result],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Result:
        done = self.writer.write(lambda connection: change(connection, *args, **kwargs))
        result: _Result = await done
        return result

    async def close(self) -> None:
        if self._health_task:
            self._health_task.cancel()
        await self.writer.close()
        self._readers.shutdown()

    async def _health_check(self) -> None:
        """Probes the database, so that even an idle server notices an outage and locks it again."""
        while True:
            await asyncio.sleep(_HEALTH_CHECK_SECONDS)
            await self.write(lambda connection: connection.scalar(sa.select(1)))
